from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Event

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.utils import timezone

from curation.scheduling import CannotSchedule, schedule
from games.dailies import daily_game
from games.models import Daily, Game
from solves.play import start as starting
from solves.play.seen import mark_seen
from tests.factories import make_game, make_player, start

DAILIES = "/admin/games/daily/"


def day(offset):
    return timezone.localdate() + timedelta(days=offset)


def ask(client, game, offset=1):
    return client.post(f"{DAILIES}add/", {"game": game.code, "date": day(offset)}, follow=True)


def test_a_scheduled_game_is_hidden_until_it_is_the_daily(curator_client, curator, player, game):
    curator_client.post(f"/admin/games/game/{game.pk}/grid/")
    assert list(ask(curator_client, game).context["cl"].result_list) == [game.daily]
    assert curator_client.get(game.get_absolute_url()).status_code == 404
    assert start(player).game != game
    assert LogEntry.objects.count() == 2
    Daily.objects.update(date=day(0))
    assert starting.start_daily(player, "easy", day(0))[0].game == game
    assert starting.start_daily(curator, "easy", day(0))[0].unranked_reason == "seen"


def test_the_action_suggests_the_next_free_day(curator_client, game):
    ask(curator_client, make_game(seed="first"))
    chosen = {"action": "schedule", "_selected_action": game.pk}
    page = curator_client.post("/admin/games/game/", chosen, follow=True)
    assert f'value="{day(2)}"' in page.text


@pytest.mark.parametrize(
    ("fields", "offset", "reason"),
    [
        ({}, 0, "after today"),
        ({}, -1, "after today"),
        ({}, 2, "already has its easy daily"),
        ({"hardest": "trial"}, 1, "needs guessing"),
        ({"status": "retired"}, 1, "Restore it first"),
    ],
)
def test_a_bad_day_or_game_is_refused(curator_client, game, fields, offset, reason):
    ask(curator_client, make_game(seed="first"), 2)
    Game.objects.filter(pk=game.pk).update(**fields)
    assert reason in ask(curator_client, game, offset).text
    assert Daily.objects.count() == 1


def test_a_seen_or_scheduled_game_is_refused(curator_client, player, game):
    mark_seen(player, [game.pk])
    assert "A player has seen" in ask(curator_client, game).text
    ask(curator_client, other := make_game(seed="other"))
    assert "is already the easy daily" in ask(curator_client, other, 2).text


def test_only_future_dailies_are_unscheduled(curator_client, game):
    todays = daily_game("easy", day(0))
    ask(curator_client, game)
    chosen = {"action": "unschedule", "_selected_action": [todays.daily.pk, game.daily.pk]}
    assert "today’s and past dailies stay" in curator_client.post(DAILIES, chosen, follow=True).text
    assert (Daily.objects.get().game, Game.objects.dealable().get()) == (todays, game)


def test_a_game_that_is_being_dealt_is_not_scheduled(transactional_db, monkeypatch):
    game, player, user = make_game(), make_player(), make_player().user
    picked, scheduled, begin = Event(), Event(), starting._begin

    def begin_late(*args, **kwargs):
        picked.set()
        scheduled.wait(0.4)
        return begin(*args, **kwargs)

    def deal():
        try:
            return start(player).game
        finally:
            connection.close()

    monkeypatch.setattr(starting, "_begin", begin_late)
    with ThreadPoolExecutor() as pool:
        dealt = pool.submit(deal)
        picked.wait(10)
        with suppress(CannotSchedule):
            schedule(user, game.pk, day(1))
        scheduled.set()
    assert (dealt.result(), Daily.objects.exists()) == (game, False)

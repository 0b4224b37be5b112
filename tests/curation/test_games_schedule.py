from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from threading import Event

import pytest
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.utils import timezone

from clubs.models import Club
from curation.scheduling import CannotSchedule, schedule
from games.dailies import daily_game
from games.lookup import UnknownGame
from games.models import Daily, Game
from solves.play import start as starting
from solves.play.start import mark_seen
from tests.clock import at
from tests.curation.admin_pages import act, import_file
from tests.factories import make_game, make_guest, make_player, start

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


def unschedule(client, game):
    chosen = {"action": "unschedule", "_selected_action": Daily.objects.get(game=game).pk}
    return client.post(DAILIES, chosen, follow=True)


@pytest.mark.parametrize("how", ["import", "export"])
def test_a_game_that_another_curator_saw_is_scheduled_and_unranked_for_them(
    curator, curator_client, admin_client, player, game, how
):
    if how == "import":
        import_file(curator_client, game.puzzle)
    else:
        act(curator_client, "export_action", [game], format="lines").getvalue()
    assert game.code in admin_client.get("/admin/games/game/?seen=no_player").text
    assert "is the easy daily" in ask(admin_client, game).text
    Daily.objects.update(date=day(0))
    reasons = [starting.start_daily(who, "easy", day(0))[0] for who in (curator, player)]
    assert [attempt.unranked_reason for attempt in reasons] == ["seen", ""]


def test_a_game_that_a_guest_saw_is_refused(curator_client, game):
    mark_seen(make_guest(), [game.pk])
    assert "A player has seen" in ask(curator_client, game).text


@pytest.mark.parametrize(("days_on", "status"), [(0, 404), (1, 200), (3, 200)])
@pytest.mark.parametrize("path", ["/g/{}/", "/api/v1/games/{}/", "/g/{}/picture.png"])
def test_the_link_opens_from_its_day_on(curator, client, game, path, days_on, status):
    schedule(curator.user, game.pk, day(1))
    with at(timezone.now() + timedelta(days=days_on)):
        assert client.get(path.format(game.code)).status_code == status


def test_a_pinned_game_is_refused_and_stays_pinned(curator_client, game):
    Club.objects.create(name="Synthetic club").assignments.create(game=game)
    assert "A club has pinned" in ask(curator_client, game).text
    assert (Game.objects.get().status, Daily.objects.count()) == ("published", 0)


@pytest.mark.parametrize("curated", [False, True])
@pytest.mark.parametrize("status", ["published", "unlisted"])
def test_unscheduling_leaves_the_game_as_it_was(curator_client, game, status, curated):
    Game.objects.update(status=status, level_curated=curated)
    before = Game.objects.values().get()
    ask(curator_client, game)
    unschedule(curator_client, game)
    assert Game.objects.values().get() == before


@pytest.mark.parametrize("moved", [False, True])
def test_unscheduling_lifts_the_lock_that_the_first_release_set(curator_client, game, moved):
    if moved:
        act(curator_client, "move", [game], level="hard", confirmed="yes")
    ask(curator_client, game)
    Daily.objects.update(status_before="")
    Game.objects.update(level_curated=True)
    unschedule(curator_client, game)
    assert Game.objects.values_list("status", "level_curated").get() == ("published", moved)


def test_a_game_that_is_being_dealt_is_not_scheduled(transactional_db, monkeypatch):
    game, player, user = make_game(), make_player(), make_player().user
    picked, scheduled, pick = Event(), Event(), starting.game_to_judge

    def pick_and_wait(*args, **kwargs):
        found = pick(*args, **kwargs)
        picked.set()
        scheduled.wait(0.4)
        return found

    def deal():
        try:
            return start(player).game
        finally:
            connection.close()

    monkeypatch.setattr(starting, "game_to_judge", pick_and_wait)
    with ThreadPoolExecutor() as pool:
        dealt = pool.submit(deal)
        picked.wait(10)
        with suppress(CannotSchedule):
            schedule(user, game.pk, day(1))
        scheduled.set()
    assert (dealt.result(), Daily.objects.exists()) == (game, False)


def test_a_link_that_was_opened_just_before_the_scheduling_starts_nothing(curator, player, game):
    schedule(curator.user, game.pk, day(1))
    with pytest.raises(UnknownGame):
        start(player, game)

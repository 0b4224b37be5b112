from datetime import timedelta

import pytest
from django.utils import timezone

from clubs import today as today_module
from clubs.managing import pin
from clubs.posts import post_game
from games.dailies import daily_game
from games.models import Game
from solves.models import Attempt
from solves.play.finish import give_up
from solves.play.help import take_hint
from solves.play.start import mark_seen
from tests import factories
from tests.classroom import Classroom
from tests.clock import at
from tests.reading import client_of


def small_game(seed):
    return factories.make_game(seed=seed, variant="4x4")


def puzzles(api, url):
    return api.get(url + "today/").json()["puzzles"]


def times(api, url):
    fields = ("name", "elapsed_ms", "paused", "helped")
    return [tuple(time[name] for name in fields) for time in puzzles(api, url)[0]["times"]]


def change(attempt, **fields):
    Attempt.objects.filter(pk=attempt.pk).update(**fields)


def test_every_first_go_has_its_real_time_and_help_comes_last(api, url, add_member, game):
    names = ["paused", "relaxed", "held", "typed", "hinted", "rejected", "again"]
    who = {name: add_member(name).player for name in names}
    change(factories.solve(who["paused"], 130, game), unranked_reason="paused")
    relaxed = {"relaxed": True, "unranked_reason": "relaxed", "later_reasons": "paused"}
    change(factories.solve(who["relaxed"], 140, game), **relaxed)
    change(factories.solve(who["held"], 150, game), review="held")
    mark_seen(who["typed"], [game.pk])
    factories.solve(who["typed"], 160, game)
    hinted = factories.start(who["hinted"], game)
    take_hint(who["hinted"], hinted.pk)
    factories.complete(hinted, 50)
    change(factories.solve(who["rejected"], 40, game), review="rejected")
    give_up(who["again"], factories.start(who["again"], game).pk)
    factories.solve(who["again"], 30, game)
    assert times(api, url) == [
        ("paused", 130_000, True, False),
        ("relaxed", 140_000, True, False),
        ("held", 150_000, False, False),
        ("typed", 160_000, False, False),
        ("hinted", 50_000, False, True),
    ]


def test_an_earlier_days_time_shows_once_somebody_plays_that_puzzle(api, url, owner, bob, game):
    with at(timezone.now() - timedelta(days=1)):
        factories.solve(bob.player, 70, game)
        factories.start(bob.player, small_game("left open"))
    assert puzzles(api, url) == []
    factories.start(owner.player, game)
    assert times(api, url) == [("Bob", 70_000, False, False)]


def test_puzzles_come_in_order_up_to_the_cap(api, url, owner, bob, monkeypatch):
    monkeypatch.setattr(today_module, "MAX_PUZZLES", 4)
    lonely, popular, posted, pinned = map(small_game, "abcd")
    daily = daily_game("easy", timezone.localdate())
    for member, game in [(bob, lonely), (bob, popular), (owner, popular), (bob, daily)]:
        factories.start(member.player, game)
    post_game(bob, posted)
    pin(owner, pinned)
    listed = [(one["game"], one["posted_by"]) for one in puzzles(api, url)]
    assert listed == [
        (pinned.code, None),
        (posted.code, "Bob"),
        (daily.code, None),
        (popular.code, None),
    ]


@pytest.mark.parametrize("secret", ["contest", "reserved"])
def test_a_secret_game_is_shown_nowhere(client, api, url, page, owner, bob, game, secret):
    factories.solve(bob.player, 70, game)
    post_game(bob, game)
    pin(owner, game)
    later = timezone.now() + timedelta(hours=1) if secret == "contest" else None
    Game.objects.filter(pk=game.pk).update(status="reserved", closed_until=later)
    assert puzzles(api, url) == []
    assert game.code not in client.get(page).text + client.get("/").text
    assert api.post(url + "puzzles/", {"game": game.code}).status_code == 404


def test_a_pupil_sees_only_their_own_times_and_cannot_be_reported(db, game):
    room = Classroom("Mia", "Noah")
    for pupil in room.pupils.values():
        factories.solve(pupil.player, 70, game)
    mia, teacher = room.pupils["Mia"].browser(), client_of(room.teacher.player)
    factories.start(room.pupils["Mia"].player, factories.make_game(seed="unfinished"))
    assert len(teacher.get(f"{room.api}today/").json()["puzzles"]) == 1
    for path in (room.url, f"{room.api}today/", f"{room.api}week/"):
        assert "Mia" in mia.get(path).text
        assert "Noah" not in mia.get(path).text
        assert "Noah" in teacher.get(path).text
    assert "Noah" in teacher.get(f"{room.url}week/").text
    assert not any(end in teacher.get(room.url).text for end in ("/post/", "/reactions/"))
    refused = teacher.post(f"{room.api}puzzles/", {"game": game.code}, "application/json")
    assert refused.json()["code"] == "not_in_class"
    assert "Otters" not in teacher.get("/").text
    targets = teacher.get("/api/v1/reports/", {"club": room.club.code}).text
    assert "Otters" in targets
    assert "Noah" not in targets

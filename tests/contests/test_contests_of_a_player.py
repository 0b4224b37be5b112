"""Contests in the history and own data, in a merge of players, and after a deletion."""

import json

import pytest

from accounts.guests import adopt_guest
from accounts.leaving import remove_player
from contests.models import Contest, Entrant
from contests.playing import enter
from tests import factories
from tests.contest_play import begin, finish, lobby, played


@pytest.fixture
def guest(db):
    return factories.make_guest()


@pytest.fixture
def bob(db):
    return factories.make_player("Bob")


def table(client, contest):
    rows = client.get(f"/api/v1/contests/{contest.code}/").json()["standings"]
    return [(row["name"], row["place"]) for row in rows]


def history(api, path="me/history/"):
    reply = api.get(f"/api/v1/{path}?variant=all").json()
    return [
        (row["contest"], row["contest_place"]) for row in reply.get("history", reply)["results"]
    ]


def test_the_history_has_the_place_and_for_its_player_the_link(client, api, api_as, player, bob):
    contest = played(bob, player)
    assert history(api) == [(contest.code, 2)]
    assert history(api_as(bob), "players/Ada/") == [(None, 2)]
    assert contest.code not in client.get("/u/Ada/").text
    client.force_login(player.user)
    text = client.get("/u/Ada/").text
    assert contest.get_absolute_url() in text
    assert "Place 2" in text


def test_the_history_has_no_place_while_others_play(api, player, bob):
    contest = begin(lobby(player, bob))
    enter(bob, contest.code)
    finish(contest, player)
    assert history(api) == [(contest.code, None)]


def test_own_data_holds_the_contests_that_followed_a_guest(api, player, guest, bob):
    past, coming = played(bob, (guest, "Nick")), lobby((guest, "Nick"))
    adopt_guest(guest, player)
    rows = json.loads(b"".join(api.get("/api/v1/me/export/").streaming_content))["contests"]
    assert [(row["code"], row["nickname"], row["host"], row["place"]) for row in rows] == [
        (past.code, "Nick", False, 2),
        (coming.code, "Nick", True, None),
    ]
    assert table(api, past) == [("Bob", 1), ("Ada", 2)]
    assert api.post(f"/api/v1/contests/{coming.code}/start/").status_code == 200


def test_a_guest_and_their_account_in_one_lobby_become_one_player(api, player, guest):
    contest = lobby((guest, "Nick"), player)
    adopt_guest(guest, player)
    assert table(api, contest) == [("Ada", None)]
    assert Contest.objects.get().host == player


def test_a_guest_who_logs_in_during_the_game_plays_on(player, guest):
    contest = begin(lobby(player, (guest, "Nick")))
    attempt = enter(guest, contest.code)[0]
    adopt_guest(guest, player)
    assert enter(player, contest.code) == (attempt, False)


def test_a_merge_moves_nobody_in_a_past_contest(api, player, guest, bob):
    contest = played((guest, "Nick"), bob, player)
    adopt_guest(guest, player)
    assert table(api, contest) == [("Ada", 1), ("Bob", 2), ("Nick", 3)]
    assert history(api) == [(contest.code, 3), (contest.code, 1)]
    remove_player(player.pk)
    assert not Entrant.objects.exclude(nickname="").exists()


@pytest.mark.parametrize("is_over", [True, False])
def test_a_deleted_player_keeps_their_place_with_no_name(client, guest, bob, is_over):
    contest = begin(lobby((guest, "Nick"), bob))
    enter(bob, contest.code)
    finish(contest, guest, *[bob] * is_over)
    remove_player(guest.pk)
    assert table(client, contest) == [("Deleted player", 1), ("Bob", 2)]
    assert not Entrant.objects.exclude(nickname="").exists()

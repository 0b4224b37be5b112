"""A player's contests: on their pages, in their own data, in a merge and after a deletion."""

import json
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player
from accounts.players import GUEST_KEY
from contests import polling
from contests.hosting import end
from contests.joining import enter, join
from contests.making import make, rematch
from contests.models import Contest, Entrant
from services.adoption import adopt_guest
from services.deletion import delete_player
from solves.models import Attempt
from solves.moves import NewBatch
from solves.play.save import save_moves
from solves.play.start import start_daily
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


@pytest.mark.parametrize(("guests_digits", "own_digits"), [(6, 1), (1, 6)])
def test_logging_in_during_a_contest_keeps_the_further_board(
    api, player, guest, bob, guests_digits, own_digits
):
    contest = begin(lobby(player, (guest, "Nick"), bob))
    moves = factories.winning_moves(contest.game.puzzle, contest.game.answer)
    for who, digits in [(player, own_digits), (guest, guests_digits)]:
        save_moves(who, enter(who, contest.code)[0].pk, NewBatch(0, "some", moves[:digits]))
    adopt_guest(guest, player)
    kept = enter(player, contest.code)[0]
    assert (kept.filled, kept.ranked) == (6, True)
    assert list(Attempt.objects.open()) == [kept]
    assert table(api, contest) == [("Ada", 1), ("Bob", 2)]
    spare = Attempt.objects.over().get()
    assert (spare.status_label, spare.unranked_reasons[0]) == (
        "Replaced by another board",
        "replaced",
    )


def test_logging_in_says_that_the_guest_is_in_a_contest(client, guest, bob):
    factories.make_player("Cy", password=factories.PASSWORD)
    session = client.session
    session[GUEST_KEY] = guest.pk
    session.save()
    page = client.post("/accounts/login/", {"login": "Cy", "password": factories.PASSWORD}).url
    assert "in a contest now" not in client.get(page).text
    begin(lobby(bob, (guest, "Lost")))
    assert "in a contest now, as <bdi>Lost</bdi>" in client.get(page).text


@pytest.mark.parametrize("digits", [0, 2])
def test_running_out_of_time_is_not_called_giving_up(client, player, bob, digits):
    contest = begin(lobby(player, bob))
    attempt = enter(player, contest.code)[0]
    if moves := factories.winning_moves(contest.game.puzzle, contest.game.answer)[:digits]:
        save_moves(player, attempt.pk, NewBatch(0, "some", moves))
    end(player, contest)
    client.force_login(player.user)
    review, replay = (client.get(f"/{page}/{attempt.pk}/").text for page in ("review", "replay"))
    for text in (review, replay):
        assert ("Out of time" in text, "Given up" in text) == (True, False)
    assert ("No digit arrived before the contest ended" in review) == (not digits)


def test_whoever_never_opened_the_game_is_shown_no_place(client, player, bob):
    contest = begin(lobby(bob, player))
    finish(contest, bob)
    end(bob, contest)
    client.force_login(player.user)
    page = client.get(contest.get_absolute_url()).context
    assert ([row["place"] for row in page["rows"]], page["own_standing"]) == ([1, None], "")
    rematch(bob, contest)
    listed = client.get("/contests/").text
    assert ("Place 2" in listed, "Round 2" in listed) == (False, True)


def test_the_host_is_asked_before_leaving(client, player, bob):
    link = lobby(player, bob).get_absolute_url()
    for who, is_asked in [(bob, False), (player, True)]:
        client.force_login(who.user)
        assert ('data-when="lobby owner">' in client.get(link).text) == is_asked
        assert ("Leave your contest?" in client.get(link, {"ask": "leave"}).text) == is_asked


def test_a_merge_moves_nobody_in_a_past_contest(api, player, guest, bob):
    contest = played((guest, "Nick"), bob, player)
    adopt_guest(guest, player)
    assert table(api, contest) == [("Ada", 1), ("Bob", 2), ("Nick", 3)]
    assert history(api) == [(contest.code, 3), (contest.code, 1)]
    delete_player(player)
    assert not Entrant.objects.exclude(nickname="").exists()


@pytest.mark.parametrize("is_over", [True, False])
def test_a_deleted_player_keeps_their_place_with_no_name(client, guest, bob, is_over):
    contest = begin(lobby((guest, "Nick"), bob))
    enter(bob, contest.code)
    finish(contest, guest, *[bob] * is_over)
    delete_player(guest)
    assert table(client, contest) == [("Deleted player", 1), ("Bob", 2)]
    assert not Entrant.objects.exclude(nickname="").exists()


def test_the_page_for_deleting_says_what_stays_of_a_contest(player):
    assert "with no name and no time" in browser_of(player).get("/me/delete/").text


def browser_of(player):
    client = Client()
    if player.user:
        client.force_login(player.user)
    else:
        session = client.session
        session[GUEST_KEY] = player.pk
        session.save()
    return client


def test_a_player_finds_the_contests_that_they_made_or_joined(client, guest, bob):
    past, coming, others = played(bob, (guest, "Nick")), lobby((guest, "Nick")), lobby(bob)
    page = browser_of(guest).get("/contests/").text
    assert [one.code in page for one in (past, coming, others)] == [True, True, False]
    assert "Place 2" in page
    assert "Race your friends" in client.get("/contests/").text


def test_home_leads_with_a_contest_that_is_about_to_start_or_running(player, bob, attempt):
    def lead():
        page = browser_of(player).get("/").text
        assert attempt.get_absolute_url() in page
        return re.search(r'class="button primary"\s+href="(.*?)"', page)[1]

    played(player, bob)
    make(player, "easy", "4x4", starts_at=timezone.now() + timedelta(days=1))
    assert lead() == attempt.get_absolute_url()
    contest = make(player, "easy", "4x4", starts_at=timezone.now() + timedelta(minutes=10))
    assert lead() == contest.get_absolute_url()
    running = enter(player, begin(lobby(bob, player)).code)[0]
    assert lead() == running.get_absolute_url()


def test_a_guests_result_leads_with_the_place_and_claims_no_rank(guest, bob):
    contest = begin(lobby((factories.make_guest(), "Mo"), (guest, "Nick")))
    _first, last = finish(contest, contest.host, guest)
    page = browser_of(guest).get(f"/result/{last.pk}/").text
    assert page.index("#2 of 2") < page.index("<h1>")
    assert "Rank on this game" not in page


@pytest.mark.parametrize("source", ["dealt", "link", "daily"])
def test_no_result_shows_a_guest_a_rank_as_if_it_were_held(guest, bob, game, source):
    for who in (bob, guest):
        if source == "daily":
            solve = factories.complete(start_daily(who, "easy", timezone.localdate())[0])
        else:
            solve = factories.solve(who, game=game if source == "link" else None)
        page = browser_of(who).get(f"/result/{solve.pk}/").text
        [label] = re.findall(r"<dt>\s*(Rank.*?)\s*</dt>", page)
        assert ("would" in label) == who.is_guest


def test_the_table_links_only_to_reviews_that_open_and_they_bear_the_nickname(player, guest, bob):
    idle = factories.make_player()
    contest = begin(lobby(player, (guest, "Nick"), bob, idle))
    finish(contest, player, guest, bob)
    end(player, contest)
    Player.objects.filter(pk=bob.pk).update(private=True)
    polling.forget(contest.code)
    for viewer, count in [(player, 2), (bob, 3), (idle, 0), (None, 0)]:
        client = browser_of(viewer) if viewer else Client()
        links = re.findall(r'href="(/review/\d+/)"', client.get(contest.get_absolute_url()).text)
        assert [client.get(link).status_code for link in links] == [200] * count
    solve = Attempt.objects.get(player=guest)
    for page in ("review", "replay"):
        assert "<bdi>Nick</bdi>" in browser_of(player).get(f"/{page}/{solve.pk}/").text


def test_a_rivals_time_can_be_reported(player, guest):
    contest = played((guest, "Nick"), player)
    page = browser_of(player).get(f"/report/?contest={contest.code}")
    things = page.context["place"].targets
    times = [(thing.name, thing.pk) for thing in things if thing.kind == "time"]
    assert times == [("Nick", Attempt.objects.get(player=guest).pk)]


def test_a_guest_is_told_apart_from_an_account_that_has_taken_their_nickname(client, guest):
    contest = lobby((guest, "Nick"))
    join(factories.make_player("nick"), contest)
    assert table(client, contest) == [("Nick (guest)", None), ("nick", None)]

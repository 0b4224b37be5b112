from contextlib import suppress

import pytest

from accounts.models import Player, User
from clubs.membership import create_club
from core.refusals import Refusal
from leaderboards.models import BestTime
from solves.models import Attempt, Batch, Challenge, Race, Seen
from solves.moves import NewBatch
from solves.play.finish import finish
from solves.play.save import save_moves
from sudokusite.own_data.delete import delete_player
from tests.factories import PASSWORD, make_player, solve, start, winning_moves
from tests.parallel import at_once

pytestmark = pytest.mark.django_db


@pytest.fixture
def leaver():
    return make_player("Bo", password=PASSWORD)


def test_deleting_an_account_closes_up_the_ranks(client, api, player, leaver, game):
    solve(make_player("Cy"), 10)
    challenge = Challenge.objects.create(attempt=solve(leaver, 20))
    Race.objects.create(challenge=challenge, attempt=solve(player, 30))
    club = create_club(leaver, "Home").club
    club.memberships.create(player=player)
    client.force_login(leaver.user)
    response = client.post("/me/delete/", {"password": PASSWORD}, follow=True)
    assert "Your account is deleted." in response.text
    for url in (f"games/{game.code}/leaderboard/", "leaderboards/easy/?period=week"):
        rows = api.get(f"/api/v1/{url}").json()["results"]
        assert [(row["rank"], row["username"]) for row in rows] == [(1, "Cy"), (2, "Ada")]
    assert client.get("/u/Bo/").status_code == 404
    assert club.memberships.get().is_owner
    assert Attempt.objects.count() == 2


def test_the_api_deletes_an_account_with_its_tokens(api_as, leaver):
    api = api_as(leaver)
    assert "password" in api.post("/api/v1/me/delete/", {}).json()["fields"]
    assert api.post("/api/v1/me/delete/", {"password": PASSWORD}).status_code == 204
    assert api.get("/api/v1/me/").status_code == 401
    assert not User.objects.exists()


def test_wrong_passwords_delete_nothing_and_count_as_failed_log_ins(client, api_as, leaver):
    client.force_login(leaver.user)
    for _try in range(5):
        assert "The password is wrong." in client.post("/me/delete/", {"password": "no"}).text
    assert client.post("/me/delete/", {"password": PASSWORD}).status_code == 429
    credentials = {"username": "Bo", "password": PASSWORD}
    assert api_as(leaver).post("/api/v1/auth/login/", credentials).status_code == 429
    assert Player.objects.filter(pk=leaver.pk).exists()


def test_a_guest_deletes_their_games_and_can_play_again(client):
    client.post("/start/", {"level": "easy"})
    assert client.get("/me/delete/").status_code == 200
    assert Attempt.objects.exists()
    assert "Your games are deleted." in client.post("/me/delete/", follow=True).text
    assert not Player.objects.exists()
    assert client.post("/start/", {"level": "easy"}, follow=True).status_code == 200


def test_the_page_takes_two_queries(client, leaver, django_assert_num_queries):
    client.force_login(leaver.user)
    with django_assert_num_queries(2):
        client.get("/me/delete/")


def write_while_deleting(game):
    player = make_player()
    pk, moves = start(player, game).pk, winning_moves(game.puzzle, game.answer)
    calls = [
        lambda: finish(player, pk, game.answer, NewBatch(0, "all", moves)),
        lambda: save_moves(player, pk, NewBatch(0, "all", moves)),
        lambda: delete_player(player),
        lambda: delete_player(player),
    ]

    def call_one():
        with suppress(Refusal):
            calls.pop()()

    at_once(call_one, len(calls))


@pytest.mark.django_db(transaction=True)
def test_a_finish_in_flight_leaves_nothing_behind(game):
    for _round in range(8):
        write_while_deleting(game)
    assert not [model for model in (User, Attempt, Batch, Seen, BestTime) if model.objects.exists()]

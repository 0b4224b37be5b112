import re
from contextlib import suppress

import pytest

from accounts.models import Player, User
from clubs.membership import create_club, hand_over, leave
from clubs.models import Club
from core.refusals import Refusal
from leaderboards.models import BestTime
from services.deletion import delete_player
from services.finish import finish
from solves.models import Attempt, Batch, Challenge, CompactLog, Race, Seen
from solves.moves import NewBatch
from solves.play.save import save_moves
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


def test_the_page_takes_at_most_three_queries(client, leaver, django_assert_max_num_queries):
    client.force_login(leaver.user)
    with django_assert_max_num_queries(3):
        client.get("/me/delete/")


@pytest.fixture
def club(client, leaver, player):
    """Bo's club, which would pass to Ada. Bo is logged in."""
    club = create_club(leaver, "Home <b>").club
    club.memberships.create(player=player)
    club.memberships.create(player=make_player("Cy"))
    client.force_login(leaver.user)
    return club


def form_on_page(client):
    page = client.get("/me/delete/").text
    hidden = re.findall(r'type="hidden" name="(shown|clubs_listed)" value="([^"]*)"', page)
    form = {name: [value for same, value in hidden if same == name] for name, _value in hidden}
    return form | {"password": PASSWORD}


def test_the_page_names_each_heir_who_then_gets_the_club(client, club, leaver, player):
    create_club(leaver, "Alone")
    create_club(player, "Not Bo’s").club.memberships.create(player=leaver)
    page = client.get("/me/delete/").text
    assert "Home &lt;b&gt;" in page
    assert "<bdi>Ada</bdi>" in page
    assert "its only member" in page
    assert page.count("Delete the club instead") == 1
    assert "Not Bo’s" not in page
    assert client.post("/me/delete/", form_on_page(client)).status_code == 302
    assert club.memberships.get(is_owner=True).player == player
    assert Club.objects.count() == 2


def test_the_owner_can_delete_the_club_instead(client, club):
    client.post("/me/delete/", form_on_page(client) | {"delete_clubs": club.code})
    assert not Club.objects.exists()
    assert not User.objects.named("Bo").exists()


@pytest.mark.parametrize("change", ["heir left", "new club", "handed over"])
def test_a_stale_page_deletes_nothing_and_shows_the_clubs_again(client, club, leaver, change):
    form = form_on_page(client)
    owner, heir, _other = club.memberships.all()
    if change == "heir left":
        leave(heir)
    elif change == "new club":
        create_club(leaver, "New").club.memberships.create(player=heir.player)
    else:
        form["delete_clubs"] = club.code
        hand_over(owner, heir.pk)
    refused = client.post("/me/delete/", form)
    assert refused.status_code == 409
    assert "Nothing was deleted" in refused.text
    assert club.memberships.filter(player=leaver).exists()
    assert client.post("/me/delete/", form_on_page(client)).status_code == 302


def test_the_api_deletes_only_the_callers_own_clubs(api_as, club, leaver, player):
    others = create_club(player, "Ada’s").club
    others.memberships.create(player=leaver)
    api, body = api_as(leaver), {"password": PASSWORD, "delete_clubs": [club.code, others.code]}
    assert api.post("/api/v1/me/delete/", body).json()["code"] == "clubs_changed"
    assert Club.objects.count() == 2
    assert api.post("/api/v1/me/delete/", body | {"delete_clubs": [club.code]}).status_code == 204
    assert Club.objects.get() == others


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
    models = (User, Attempt, Batch, CompactLog, Seen, BestTime)
    assert not [model for model in models if model.objects.exists()]

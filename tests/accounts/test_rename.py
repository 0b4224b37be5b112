"""A player who has to choose a new name."""

import pytest

from accounts.models import Player, User
from accounts.signals import renamed
from curation.sanctions import set_must_rename
from solves.models import Attempt
from tests.factories import make_player
from tests.reading import client_of

PAGE, CALL = "/accounts/name/", "/api/v1/me/name/"


@pytest.fixture
def heard(player):
    """The signals that are sent once Ada has been asked for a new name."""
    set_must_rename(player, must=True)
    signals = []

    def listen(player, old_name, **_):
        signals.append((player.user.username, old_name))

    renamed.connect(listen)
    yield signals
    renamed.disconnect(listen)


def test_the_next_page_asks_for_a_name_and_then_leads_on(player, heard):
    client = client_of(player)
    asking = client.get("/leaderboards/?level=hard", follow=True)
    assert asking.request["PATH_INFO"] == PAGE
    reply = client.post(PAGE, {"username": "Grace", "next": asking.context["next"]})
    assert reply.url == "/leaderboards/?level=hard"
    assert client.get(reply.url).status_code == 200
    assert User.objects.named("grace").get().player == player
    assert heard == [("Grace", "Ada")]


@pytest.mark.parametrize(
    "name", ["Ada", "a.da.", " ADA ", "Аdа", "bo", "admin", "\u200b", "", "x" * 31]
)
def test_the_old_name_and_what_sign_up_refuses_are_refused(player, heard, api, name):
    make_player("Bo")
    assert client_of(player).post(PAGE, {"username": name}).context["form"].errors["username"]
    assert api.post(CALL, {"username": name}).json()["fields"]["username"]
    assert (Player.objects.get(user__username="Ada").must_rename, heard) == (True, [])


def test_the_api_renames_once_however_often_the_name_is_sent(heard, api):
    assert api.get("/api/v1/me/").json()["must_rename"]
    for _ in range(2):
        assert api.post(CALL, {"username": "Grace"}).json() == {"username": "Grace"}
    assert api.post(CALL, {"username": "Hedy"}).json()["code"] == "rename_not_asked"
    me = api.get("/api/v1/me/").json()
    assert (me["username"], me["must_rename"], heard) == ("Grace", False, [("Grace", "Ada")])


def test_an_open_game_still_saves_but_no_clock_starts_behind_the_question(attempt, heard):
    client = client_of(attempt.player)
    move = {"cell": attempt.game.puzzle.index("0"), "digit": 1, "t": 0}
    body = {"revision": 0, "batch": "first", "moves": [move]}
    saved = client.post(f"/api/v1/attempts/{attempt.pk}/moves/", body, "application/json")
    assert saved.status_code == 200
    assert client.post("/start/", {"level": "medium"}).url == PAGE
    assert Attempt.objects.count() == 1


def test_undoing_it_keeps_the_name_even_from_a_page_left_open(player, heard):
    client = client_of(player)
    set_must_rename(player, must=False)
    assert client.get(PAGE).url == "/"
    assert client.post(PAGE, {"username": "Grace"}).status_code == 302
    assert User.objects.named("Ada").exists()


def test_a_form_left_open_on_another_device_gives_the_name_that_was_chosen(player, heard, api):
    api.post(CALL, {"username": "Grace"})
    reply = client_of(player).post(PAGE, {"username": "Hedy"}, follow=True)
    assert "Your name is now Grace." in reply.text

"""What a banned player meets."""

import json
import re

import pytest
from django.test import Client
from rest_framework.test import APIClient

from accounts.models import Player, User
from curation.models import Complaint, Report
from curation.sanctions import NoAccount, StaffProtected, set_banned, set_must_rename
from solves.models import Attempt
from tests.factories import PASSWORD, make_guest, make_player
from tests.reading import client_of
from tests.route_walk import all_routes

NOTICE = "This account is banned"


@pytest.fixture
def banned(db):
    player = make_player("Bo", password=PASSWORD)
    set_banned(player, banned=True)
    return player


@pytest.mark.parametrize("rights", [{"is_staff": True}, {"is_superuser": True}])
def test_staff_can_be_neither_banned_nor_renamed(player, rights):
    User.objects.filter(player=player).update(**rights)
    with pytest.raises(StaffProtected):
        set_banned(player, banned=True)
    with pytest.raises(StaffProtected):
        set_must_rename(player, must=True)
    assert Player.objects.filter(pk=player.pk, banned=False, must_rename=False).exists()


def test_a_guest_has_no_account_to_ban(db):
    with pytest.raises(NoAccount):
        set_banned(make_guest(), banned=True)


def test_a_second_ban_changes_nothing_and_one_can_be_undone_for_new_staff(banned):
    assert not set_banned(banned, banned=True)
    User.objects.filter(player=banned).update(is_staff=True)
    assert set_banned(banned, banned=False)


def test_logging_in_tells_of_the_ban_only_with_the_right_password(banned):
    client, page = Client(), "/accounts/login/?next=/me/delete/"
    assert NOTICE not in client.post(page, {"login": "Bo", "password": "wrong"}).text
    reply = client.post(page, {"login": "Bo", "password": PASSWORD}, follow=True)
    assert (reply.status_code, NOTICE in reply.text) == (403, True)


def test_the_api_tells_of_the_ban_and_gives_a_token_for_the_data(banned):
    reply = APIClient().post("/api/v1/auth/login/", {"username": "Bo", "password": PASSWORD})
    assert (reply.status_code, reply.json()["code"]) == (403, "banned")
    api = APIClient(headers={"Authorization": f"Bearer {reply.json()['token']}"})
    assert api.post("/api/v1/attempts/", {"level": "easy"}).json()["code"] == "banned"
    account = json.loads(b"".join(api.get("/api/v1/me/export/").streaming_content))["account"]
    assert (account["banned"], account["trusted"], account["must_rename"]) == (True, False, False)
    assert api.post("/api/v1/me/delete/", {"password": PASSWORD}).status_code == 204
    assert not User.objects.named("Bo").exists()


def test_a_banned_player_downloads_and_deletes_their_data_on_the_pages(banned):
    client = client_of(banned)
    for url in ("/me/data.json", "/me/solves.csv"):
        assert b"player" in b"".join(client.get(url).streaming_content)
    assert client.get("/me/delete/").status_code == 200
    assert "Your account is deleted." in (
        client.post("/me/delete/", {"password": PASSWORD}, follow=True).text
    )


def test_the_download_holds_the_reports_sent_and_none_about_the_player(banned, player):
    for reporter, reported in ((banned, player), (player, banned)):
        report = Report.objects.create(kind="name", player=reported)
        Complaint.objects.create(report=report, reporter=reporter, text=f"From {reporter}")
    data = json.loads(b"".join(client_of(banned).get("/me/data.json").streaming_content))
    assert [(one["kind"], one["text"]) for one in data["reports"]] == [("name", "From Bo")]


def test_an_open_session_and_token_stop_saving_until_the_ban_is_undone(attempt, api):
    session, url = client_of(attempt.player), f"/api/v1/attempts/{attempt.pk}/moves/"
    move = {"cell": attempt.game.puzzle.index("0"), "digit": 1, "t": 0}
    body = {"revision": 0, "batch": "first", "moves": [move]}
    set_banned(attempt.player, banned=True)
    for reply in (api.post(url, body), session.post(url, body, content_type="application/json")):
        assert (reply.status_code, reply.json()["code"]) == (403, "banned")
    assert Attempt.objects.get().revision == 0
    set_banned(attempt.player, banned=False)
    assert api.post(url, body).status_code == 200


def test_every_route_but_these_few_refuses_a_banned_players_post(banned):
    client, reached = client_of(banned), set()
    for route in all_routes():
        if route.endswith("/") and not route.startswith("admin/") and "logout" not in route:
            reply = client.post("/" + re.sub("<.*?>", "1", route))
            if reply.status_code not in {404, 405} and NOTICE not in reply.text:
                reached.add(route)
    assert reached == {
        "language/",
        "me/delete/",
        "accounts/password/reset/",
        "accounts/password/reset/<slug:uidb64>/<slug:token>/",
        "api/v1/me/delete/",
        # These act for whoever the body names, and not for the session.
        "api/v1/auth/login/",
        "api/v1/auth/pupil/",
        "api/v1/auth/register/",
    }
    assert client.post("/accounts/logout/", follow=True).status_code == 200

"""Making, joining and hosting a contest, through the API."""

from datetime import timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import Player
from clubs import membership
from contests import joining, making
from contests.models import Contest
from games.models import Game
from tests import factories

CONTESTS = "/api/v1/contests/"


def visitor():
    client = APIClient()
    client.cookies["csrftoken"] = "a" * 32
    return client


def refusal(response):
    return response.status_code, response.json()["code"]


@pytest.fixture
def path(api):
    return f"{CONTESTS}{api.post(CONTESTS, {'level': 'easy'}).json()['code']}/"


def test_a_guest_makes_a_contest_of_a_variant_and_hosts_it(db):
    asked = {"level": "easy", "variant": "6x6", "minutes": 5, "nickname": " Mo "}
    response = visitor().post(CONTESTS, asked)
    made = response.json()
    assert response.status_code == 201
    assert made["url"] == f"http://testserver/c/{made['code']}/"
    assert (made["state"], made["minutes"], made["is_host"]) == ("lobby", 5, True)
    assert [(row["name"], row["guest"]) for row in made["standings"]] == [("Mo", True)]
    game = Contest.objects.get().game
    assert (game.variant, game.is_secret) == ("6x6", True)


def test_a_request_sent_again_with_its_key_gives_the_same_contest(api):
    codes = [api.post(CONTESTS, {"level": "easy", "key": key}).json()["code"] for key in "aab"]
    assert codes[0] == codes[1] != codes[2]
    assert Game.objects.count() == 2


@pytest.mark.parametrize(
    ("field", "asked"),
    [
        ("starts_at", {"starts_at": "2001-01-01T00:00:00Z"}),
        ("starts_at", {"starts_at": "9999-12-31T23:59:59-12:00"}),
        ("starts_at", {"starts_at": "2999-01-01T00:00:00Z"}),
        ("starts_at", {"starts_at": 5}),
        ("minutes", {"minutes": 0}),
        ("minutes", {"minutes": 181}),
        ("level", {"level": "master", "variant": "4x4"}),
        ("variant", {"variant": "chess"}),
        ("nickname", {"nickname": ""}),
    ],
)
def test_a_bad_plan_is_refused_by_its_field_and_leaves_nothing(db, field, asked):
    response = visitor().post(CONTESTS, {"level": "easy", "nickname": "Mo"} | asked)
    assert (response.status_code, list(response.json()["fields"])) == (400, [field])
    assert not Player.objects.exists()
    assert not Game.objects.exists()


def test_a_host_has_only_so_many_contests_waiting(api, monkeypatch):
    monkeypatch.setattr(making, "MAX_WAITING", 1)
    assert api.post(CONTESTS, {"level": "easy"}).status_code == 201
    assert refusal(api.post(CONTESTS, {"level": "easy"})) == (409, "too_many_contests")


def test_only_a_clubs_owner_makes_its_contest_and_only_members_see_it(api, api_as, player):
    club = membership.create_club(player, "Evening").club
    member, outsider = factories.make_player(), api_as(factories.make_player())
    membership.join(member, club.invitation)
    asked = {"level": "easy", "club": club.code}
    assert refusal(api_as(member).post(CONTESTS, asked)) == (403, "not_owner")
    path = f"{CONTESTS}{api.post(CONTESTS, asked).json()['code']}/"
    assert api_as(member).post(f"{path}join/").status_code == 200
    assert refusal(outsider.post(f"{path}join/")) == (403, "members_only")
    club.delete()
    assert refusal(outsider.get(path)) == (403, "members_only")
    assert api.get(path).status_code == 200


def test_a_nickname_follows_the_rules_for_usernames_and_is_unique_by_its_look(path):
    assert visitor().post(f"{path}join/", {"nickname": "Coco"}).status_code == 200
    cyrillic = "\u0421\u043e\u0441\u043e"
    for nickname in [
        "coco",
        cyrillic,
        "Co\u200bco",
        "ADA",
        "admin",
        "Guest",
        "x" * 31,
        " ",
        "a\nb",
    ]:
        response = visitor().post(f"{path}join/", {"nickname": nickname})
        assert (response.status_code, list(response.json()["fields"])) == (400, ["nickname"])
    assert Player.objects.count() == 2


def test_joining_twice_changes_nothing_and_a_nickname_stays_text(path):
    guest = visitor()
    first = guest.post(f"{path}join/", {"nickname": '<b>"Mo"'}).json()
    again = guest.post(f"{path}join/", {"nickname": "Other"}).json()
    assert first["me"] == again["me"]
    assert [row["name"] for row in again["standings"]] == ["Ada", '<b>"Mo"']


def test_a_full_contest_has_room_again_when_someone_leaves(path, monkeypatch):
    monkeypatch.setattr(joining, "MAX_PLAYERS", 2)
    early, late = visitor(), visitor()
    early.post(f"{path}join/", {"nickname": "Mo"})
    assert refusal(late.post(f"{path}join/", {"nickname": "Li"})) == (409, "contest_full")
    assert early.post(f"{path}leave/").json()["me"] is None
    assert late.post(f"{path}join/", {"nickname": "Mo"}).status_code == 200


def test_unknown_and_finished_contests_are_refused(api, path):
    for code in ["nothing", "a%00b", "比赛"]:
        assert refusal(api.get(f"{CONTESTS}{code}/")) == (404, "unknown_contest")
    ended = api.post(f"{path}end/").json()
    assert (ended["state"], ended["cancelled"]) == ("over", True)
    assert refusal(visitor().post(f"{path}join/", {"nickname": "Mo"})) == (409, "contest_over")
    assert refusal(api.post(f"{path}start/")) == (409, "contest_over")


def test_only_the_host_starts_ends_and_removes(api, path):
    guest = visitor()
    joined = guest.post(f"{path}join/", {"nickname": "Mo"}).json()
    for call in ["start/", "end/", "remove/"]:
        assert refusal(guest.post(path + call, {"id": joined["host"]})) == (403, "not_host")
    first, again = api.post(f"{path}start/").json(), api.post(f"{path}start/").json()
    assert first["state"] == "countdown"
    assert 3000 <= first["starts_at_ms"] - first["now_ms"] <= 5000
    assert again["starts_at_ms"] == first["starts_at_ms"]


def test_a_removed_player_stays_out_of_the_contest_and_its_rematch(api, path):
    guest = visitor()
    joined = guest.post(f"{path}join/", {"nickname": "Mo"}).json()
    assert refusal(api.post(f"{path}remove/", {"id": joined["host"]})) == (400, "invalid")
    assert refusal(api.post(f"{path}remove/", {"id": 10**9})) == (404, "unknown_entrant")
    for _time in range(2):
        assert len(api.post(f"{path}remove/", {"id": joined["me"]}).json()["standings"]) == 1
    assert guest.get(path).json()["removed"]
    assert refusal(guest.post(f"{path}join/", {"nickname": "Li"})) == (403, "removed")
    assert refusal(api.post(f"{path}rematch/")) == (409, "contest_not_over")
    api.post(f"{path}end/")
    rematch = api.post(f"{path}rematch/").json()["code"]
    assert refusal(guest.post(f"{CONTESTS}{rematch}/join/", {"nickname": "Li"})) == (403, "removed")


def test_the_host_can_start_ahead_of_the_planned_time(api):
    planned = timezone.now() + timedelta(days=1)
    made = api.post(CONTESTS, {"level": "easy", "starts_at": planned.isoformat()}).json()
    assert made["starts_at_ms"] == round(planned.timestamp() * 1000)
    assert api.post(f"{CONTESTS}{made['code']}/start/").json()["state"] == "countdown"

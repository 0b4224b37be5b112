import pytest

from clubs.membership import create_club
from clubs.models import MAX_CLUBS, MAX_NAME_LENGTH, Club


def test_the_maker_of_a_club_owns_it(api):
    reply = api.post("/api/v1/clubs/", {"name": " 三年级  二班 "})
    assert reply.status_code == 201
    assert api.get("/api/v1/clubs/").json()["results"] == [
        {
            "code": reply.json()["code"],
            "name": "三年级 二班",
            "kind": "club",
            "is_owner": True,
            "size": 1,
        }
    ]


def test_a_guest_is_asked_for_an_account(client, game):
    client.post("/start/", {"level": "easy"})
    assert "/accounts/signup/?next=/clubs/" in client.get("/clubs/").text
    assert client.post("/clubs/", {"name": "Mine"}).url.startswith("/accounts/login/")
    assert client.post("/api/v1/clubs/", {"name": "Mine"}, "application/json").status_code == 401
    assert not Club.objects.exists()


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("", "visible character"),
        ("\u200b\u3164", "visible character"),
        ("a\0b", "invisible characters"),
        ("a\u202eb", "invisible characters"),
        ("x" * (MAX_NAME_LENGTH + 1), "at most 50"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(client, api, page, club, name, cause):
    for path in ("/clubs/", page + "members/"):
        reply = client.post(path, {"name": name})
        assert reply.status_code == 400
        assert cause in reply.text
        assert f'value="{name}"' in reply.text
    assert "name" in api.post("/api/v1/clubs/", {"name": name}).json()["fields"]
    assert Club.objects.get().name == "Family"


def test_names_stay_text_on_every_page(client, page, club, add_member):
    member = add_member('="><i>me')
    client.post(page + "members/", {"name": '="><i>us'})
    ends = ["", "week/", "members/", "pin/", "leave/", f"members/{member.pk}/remove/"]
    texts = [client.get(path).text for path in ["/clubs/", *(page + end for end in ends)]]
    client.logout()
    for text in [*texts, client.get(club.invitation_path).text]:
        assert "&lt;i&gt;us" in text
        assert "<i>" not in text


def test_a_player_has_a_limited_number_of_clubs(api, player):
    for number in range(MAX_CLUBS):
        create_club(player, str(number))
    reply = api.post("/api/v1/clubs/", {"name": "One more"})
    assert (reply.status_code, reply.json()["code"]) == (409, "too_many_clubs")

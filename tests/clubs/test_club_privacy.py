import pytest

from tests import factories

OWNER_PAGES = ["members/", "pin/", "unpin/", "renew/", "delete/"]
OWNER_PAGES += ["members/{pk}/remove/", "members/{pk}/hand-over/"]
OWNER_CALLS = [("put", ""), ("delete", ""), ("put", "pin/"), ("delete", "pin/")]
OWNER_CALLS += [("post", "renew/"), ("post", "hand-over/"), ("delete", "members/{pk}/")]
MEMBER_CALLS = [("get", ""), ("get", "today/"), ("get", "week/?date=x"), ("post", "leave/")]
MEMBER_CALLS += [("post", "puzzles/"), ("delete", "puzzles/x/"), ("put", "reactions/1/")]


@pytest.mark.parametrize("logged_in", [False, True])
def test_to_an_outsider_a_club_does_not_exist(client, club, bob, logged_in):
    if logged_in:
        client.force_login(factories.make_player().user)
    pages = [
        ("post", end) for end in [*OWNER_PAGES, "leave/", "post/", "take-down/", "reactions/1/"]
    ]
    pages += [("get", end) for end in ["", "week/", "members/", "pin/", "leave/"]]
    for root, requests in [("/clubs", pages), ("/api/v1/clubs", OWNER_CALLS + MEMBER_CALLS)]:
        for method, end in requests:
            for code in (club.code, "nosuchclub", "a%00b"):
                reply = getattr(client, method)(f"{root}/{code}/{end.format(pk=bob.pk)}")
                assert reply.status_code == 404
                assert "You are in no such club" in reply.text
                assert "Family" not in reply.text


def test_a_member_cannot_do_what_the_owner_does(client, api_as, owner, url, page, bob):
    client.force_login(bob.player.user)
    for end in OWNER_PAGES:
        assert client.post(page + end.format(pk=owner.pk)).status_code == 403
    api = api_as(bob.player)
    for method, end in OWNER_CALLS:
        assert getattr(api, method)(url + end.format(pk=owner.pk)).json()["code"] == "not_owner"

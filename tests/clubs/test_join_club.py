import pytest

from clubs import membership
from clubs.models import Membership
from core.refusals import Refusal
from tests import factories
from tests.parallel import at_once


def test_an_invitation_shows_only_the_name(client, club, bob):
    text = client.get(club.invitation_path).text
    assert "Family" in text
    assert not any(secret in text for secret in ("Ada", "Bob", club.code))
    assert client.get(f"/api/v1/invitations/{club.invitation}/").json() == {"name": "Family"}


def test_logging_in_leads_back_to_the_invitation_and_only_a_post_joins(client, club):
    factories.make_player("Cy", password=factories.PASSWORD)
    login = client.post(club.invitation_path).url
    back = client.post(login, {"login": "Cy", "password": factories.PASSWORD}, follow=True)
    assert back.request["PATH_INFO"] == club.invitation_path
    assert club.memberships.count() == 1
    assert client.post(club.invitation_path).url == club.get_absolute_url()
    assert club.memberships.count() == 2


def test_joining_twice_changes_nothing(api_as, club, bob):
    reply = api_as(bob.player).post(f"/api/v1/invitations/{club.invitation}/").json()
    assert [member["username"] for member in reply["members"]] == ["Ada", "Bob"]


def test_only_the_owner_is_shown_the_invitation(client, api_as, club, url, page, bob):
    assert club.invitation in client.get(page + "members/").text
    client.force_login(bob.player.user)
    assert club.invitation not in client.get(page + "members/").text
    assert api_as(bob.player).get(url).json()["invitation"] is None


def test_a_renewed_link_kills_the_old_one(api, api_as, club, url):
    new = api.post(url + "renew/").json()["invitation"]["token"]
    visitor = api_as(factories.make_player())
    assert visitor.get(club.invitation_path).status_code == 404
    old = visitor.post(f"/api/v1/invitations/{club.invitation}/")
    assert old.json()["code"] == "unknown_invitation"
    assert visitor.post(f"/api/v1/invitations/{new}/").status_code == 200


def outcome(verb, *arguments):
    try:
        verb(*arguments)
    except Refusal as refusal:
        return refusal.code
    return "done"


@pytest.mark.django_db(transaction=True)
def test_parallel_joins_do_not_overfill_a_club(monkeypatch, club):
    monkeypatch.setattr(membership, "MAX_MEMBERS", 3)
    players = [factories.make_player() for _ in range(8)]
    outcomes = at_once(lambda: outcome(membership.join, players.pop(), club.invitation))
    assert sorted(outcomes) == ["club_full"] * 6 + ["done"] * 2
    assert club.memberships.count() == 3


@pytest.mark.django_db(transaction=True)
def test_parallel_requests_do_not_give_a_player_too_many_clubs(monkeypatch, player):
    monkeypatch.setattr(membership, "MAX_CLUBS", 2)
    others = [membership.create_club(factories.make_player(), "Other").club for _ in range(4)]
    calls = [(membership.join, player, other.invitation) for other in others]
    calls += [(membership.create_club, player, "Own")] * 4
    assert sorted(at_once(lambda: outcome(*calls.pop()))) == ["done"] * 2 + ["too_many_clubs"] * 6
    assert Membership.objects.filter(player=player).count() == 2

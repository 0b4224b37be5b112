import pytest

from accounts.models import User
from clubs import managing, membership
from clubs.models import Club
from clubs.refusals import NotOwner
from curation import moderation
from curation.sanctions import set_banned
from tests import factories
from tests.parallel import at_once


def roles(club):
    return {member.username: member.is_owner for member in club.memberships.all()}


def test_the_owner_renames_and_deletes_the_club(api, url, bob):
    assert api.put(url, {"name": "Office"}).json()["name"] == "Office"
    assert api.delete(url).status_code == 204
    assert not Club.objects.exists()


def test_a_member_who_leaves_or_is_removed_is_an_outsider(api, api_as, url, bob, add_member):
    cy = add_member("Cy")
    assert api_as(bob.player).post(url + "leave/").status_code == 204
    assert api.delete(f"{url}members/{cy.pk}/").status_code == 204
    assert [api_as(gone.player).get(url).status_code for gone in (bob, cy)] == [404, 404]


def test_a_member_of_another_club_is_out_of_reach(api, url):
    other = membership.create_club(factories.make_player(), "Other")
    for pk in (other.pk, 10**30):
        assert api.delete(f"{url}members/{pk}/").json()["code"] == "unknown_member"
        assert api.post(url + "hand-over/", {"member": pk}).json()["code"] == "unknown_member"


def test_handing_over_ends_the_old_owners_rights_at_once(api, url, club, owner, bob):
    assert api.post(url + "hand-over/", {"member": bob.pk}).json()["invitation"] is None
    assert roles(club) == {"Ada": False, "Bob": True}
    with pytest.raises(NotOwner):
        managing.delete_club(owner)


@pytest.mark.parametrize(
    ("end", "after"),
    [
        ("members/{pk}/remove/", {"Ada": True}),
        ("members/{pk}/hand-over/", {"Ada": False, "Bob": True}),
        ("leave/", {"Bob": True}),
        ("delete/", {}),
    ],
)
def test_a_page_asks_before_it_acts(client, page, club, bob, end, after):
    path = page + end.format(pk=bob.pk)
    assert client.get(path).status_code == 200
    assert roles(club) == {"Ada": True, "Bob": False}
    assert client.post(path, follow=True).status_code == 200
    assert roles(club) == after


def test_a_deleted_owners_club_passes_to_its_longest_standing_member(player, club, add_member):
    add_member("Zoe")
    add_member("Bob")
    player.user.delete()
    assert roles(club) == {"Zoe": True, "Bob": False}


def test_a_club_outlives_the_deletion_of_its_owner_and_heir_together(club, bob, add_member):
    add_member("Cy")
    User.objects.filter(username__in=["Ada", "Bob"]).delete()
    assert roles(club) == {"Cy": True}


def test_a_club_ends_with_its_last_member(player, club):
    player.user.delete()
    assert not Club.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_members_leaving_at_once_leave_an_owner_behind(club, owner, add_member):
    leaving = [owner, *(add_member() for _ in range(7))]
    add_member("Last")
    at_once(lambda: membership.leave(leaving.pop()))
    assert roles(club) == {"Last": True}


def test_a_banned_or_deactivated_owners_club_passes_on(club, player, bob, add_member):
    cy, _di = add_member("Cy"), add_member("Di")
    set_banned(bob.player, banned=True)
    set_banned(player, banned=True)
    set_banned(player, banned=False)
    assert roles(club) == {"Ada": False, "Bob": False, "Cy": True, "Di": False}
    User.objects.filter(player=cy.player).update(is_active=False)
    assert roles(club) == {"Ada": True, "Bob": False, "Cy": False, "Di": False}


@pytest.mark.parametrize("heir", ["Ada", "Bob", "Cy"])
def test_a_club_with_no_heir_waits_for_the_first_who_can_take_it(
    club, player, bob, add_member, heir
):
    banned = {"Bob": bob.player, "Ada": player}
    for one in banned.values():
        set_banned(one, banned=True)
    if heir in banned:
        set_banned(banned[heir], banned=False)
    else:
        assert add_member(heir).is_owner
    assert [name for name, is_owner in roles(club).items() if is_owner] == [heir]


def test_no_name_that_a_curator_took_comes_back_until_they_undo_it(api, url, club, curator):
    def rename(name):
        return api.put(url, {"name": name})

    moderation.rename_club(curator.user, club, "Club 1")
    assert rename("Rude lot").status_code == 200
    moderation.rename_club(curator.user, club, "Club 2")
    for name in ("Family", "FAMILY", "F.a.m.i.l.y!", "F\u0430mily 2", "rude  lot"):
        assert "An admin took that name" in rename(name).text
    moderation.restore_club_name(curator.user, club)
    assert [rename(name).status_code for name in ("Family Smith", "Rude lot")] == [200, 200]


def test_a_removed_member_comes_back_only_by_a_new_link(api, api_as, url, club, bob, add_member):
    def join_again():
        club.refresh_from_db()
        return api_as(bob.player).post(f"/api/v1/invitations/{club.invitation}/")

    api.delete(f"{url}members/{bob.pk}/")
    assert join_again().json()["code"] == "unknown_invitation"
    add_member("Cy")
    api.post(f"{url}renew/")
    assert join_again().status_code == 200

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import User
from accounts.names import STAND_IN_NAME
from clubs.membership import create_club, join
from curation.changes import RETIRE
from games.models import Daily, Game
from tests.factories import make_player, solve

USERS = "/admin/accounts/user/"


def test_a_stale_account_page_does_not_bring_a_curator_back(admin_client, curator):
    url, group = f"{USERS}{curator.user_id}/change/", Group.objects.get(name="Curators")
    page = admin_client.get(url)
    assert page.context["shown"] in page.text
    form = {"username": "Cora", "is_active": "on", "shown": page.context["shown"]}
    assert admin_client.post(url, form).url == USERS
    stale = form | {"email": "cora@example.com", "is_staff": "on", "groups": group.pk}
    page = admin_client.post(url, stale, follow=True)
    assert "Nothing was changed: Cora has changed" in page.text
    assert "(staff status and groups)" in page.text
    assert not group.user_set.exists()
    admin_client.post(url, stale | {"shown": page.context["shown"]})
    assert group.user_set.get().email == "cora@example.com"


def test_a_stale_group_page_does_not_bring_a_right_back(admin_client):
    group = Group.objects.get(name="Curators")
    url, rights = f"/admin/auth/group/{group.pk}/change/", [r.pk for r in group.permissions.all()]
    form = {"name": group.name, "shown": admin_client.get(url).context["shown"]}
    admin_client.post(url, form | {"permissions": rights[1:]})
    page = admin_client.post(url, form | {"permissions": rights}, follow=True)
    assert "Nothing was changed" in page.text
    assert group.permissions.count() == len(rights) - 1


@pytest.mark.parametrize("from_the_list", [False, True])
def test_deleting_an_owner_names_each_club_and_its_heir(admin_client, player, from_the_list):
    join(make_player("Bob"), create_club(player, "<Family>").club.invitation)
    create_club(player, "Alone")
    if from_the_list:
        action = {"action": "delete_selected", "_selected_action": player.user_id}
        page = admin_client.post(USERS, action).text
    else:
        page = admin_client.get(f"{USERS}{player.user_id}/delete/").text
    assert "“&lt;Family&gt;” passes to Bob." in page
    assert "“Alone” has no other member" in page


def test_the_history_loses_the_name_of_an_account_that_an_admin_deleted(admin_client, player):
    admin_client.post(f"{USERS}{player.user_id}/delete/", {"post": "yes"})
    assert LogEntry.objects.get().object_repr == STAND_IN_NAME


def test_the_stand_in_cannot_be_listed_edited_or_deleted(admin_client, curator, game):
    RETIRE.make(curator.user, [game.pk])
    curator.user.delete()
    stand_in = LogEntry.objects.get().user
    assert stand_in.username not in admin_client.get(USERS).text
    admin_client.post(f"{USERS}{stand_in.pk}/change/", {"username": "Other", "is_active": "on"})
    admin_client.post(f"{USERS}{stand_in.pk}/delete/", {"post": "yes"})
    assert User.objects.get(pk=stand_in.pk).username == stand_in.username


def test_view_on_site_is_offered_only_where_it_leads_somewhere(curator_client, player, game):
    url = f"/admin/games/game/{game.pk}/change/"
    assert "View on site" in curator_client.get(url).text
    Game.objects.filter(pk=game.pk).update(status=Game.Status.RESERVED)
    Daily.objects.create(game=game, level=game.level, date=timezone.localdate() + timedelta(5))
    assert "View on site" not in curator_client.get(url).text
    page = curator_client.get(f"/admin/solves/attempt/{solve(player).pk}/change/")
    assert (page.status_code, "View on site" in page.text) == (200, False)


def test_a_decision_about_a_player_names_just_the_player(curator_client, player):
    page = curator_client.post(f"/admin/solves/attempt/{solve(player).pk}/do/unlist/", follow=True)
    assert f"Took the player off the leaderboards: {player}." in page.text

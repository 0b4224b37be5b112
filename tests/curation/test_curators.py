import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command

from accounts.models import User
from curation.changes import RETIRE
from curation.history import STAND_IN_NAME, entry_text
from curation.models import GrantedRight
from services.deletion import delete_player
from tests.backup.sites import Installation
from tests.factories import make_player

FIRST_RELEASE = Path(__file__).parents[1] / "backup/releases/1.0.0"


def curators():
    return Group.objects.get(name="Curators")


def right(codename):
    return Permission.objects.get(codename=codename)


def rights_after_a_restart():
    call_command("migrate", verbosity=0)
    return set(curators().permissions.values_list("codename", flat=True))


def is_staff(player):
    return User.objects.get(pk=player.user_id).is_staff


def test_a_right_is_granted_once_and_stays_off_when_taken_away(db):
    curators().permissions.remove(right("change_variantlevel"))
    # As in a release that did not have this right yet.
    right("add_daily").delete()
    rights = rights_after_a_restart()
    assert ("change_variantlevel" in rights, "add_daily" in rights) == (False, True)
    curators().permissions.remove(right("add_daily"))
    assert rights_after_a_restart() == rights - {"add_daily"}


@pytest.mark.slow
def test_a_right_taken_away_in_the_first_release_survives_upgrade_and_restore(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    for folder in (old, new):
        folder.mkdir()
    shutil.copy(FIRST_RELEASE / "site.sqlite3", old / "db.sqlite3")
    with closing(sqlite3.connect(old / "db.sqlite3")) as database, database:
        database.execute(
            "DELETE FROM auth_group_permissions WHERE permission_id IN "
            "(SELECT id FROM auth_permission WHERE codename = 'change_level')"
        )
    # The backup has the first release's tables, so restoring it also upgrades it.
    Installation(old).command("backup", tmp_path / "site.backup")
    Installation(new).command("restore", tmp_path / "site.backup")
    with closing(sqlite3.connect(new / "db.sqlite3")) as database:
        rows = database.execute(
            "SELECT codename FROM auth_group_permissions "
            "JOIN auth_permission ON auth_permission.id = permission_id"
        )
        rights = {codename for (codename,) in rows}
    assert ("change_variantlevel" in rights, "view_variantlevel" in rights) == (False, True)


@pytest.mark.parametrize(
    "leave",
    [
        lambda user: user.groups.remove(curators()),
        lambda user: user.groups.clear(),
        lambda user: curators().user_set.remove(user.pk),
        lambda user: curators().user_set.clear(),
        lambda user: curators().delete(),
    ],
)
def test_leaving_the_curators_ends_being_staff_unless_there_are_other_rights(curator, leave):
    chief, helper = make_player(is_superuser=True), make_player()
    helper.user.user_permissions.add(right("view_user"))
    curators().user_set.add(chief.user, helper.user)
    bystander = make_player(is_staff=True)
    for player in (curator, chief, helper, bystander):
        if Group.objects.exists():
            leave(player.user)
    assert [is_staff(each) for each in (curator, chief, helper, bystander)] == [False, *[True] * 3]


@pytest.mark.parametrize("instead", [None, "groups", "user_permissions"])
def test_the_account_form_can_swap_the_group_for_other_rights(admin_client, curator, instead):
    support = Group.objects.create(name="Support")
    support.permissions.add(right("view_user"))
    others = {"groups": support.pk, "user_permissions": right("view_user").pk}
    form = {"username": "Cora", "is_active": "on", "is_staff": "on"}
    form |= {instead: others[instead]} if instead else {}
    admin_client.post(f"/admin/accounts/user/{curator.user_id}/change/", form)
    assert not curators().user_set.exists()
    assert is_staff(curator) == bool(instead)


@pytest.mark.parametrize("by_admin", [False, True])
def test_a_deleted_curators_decisions_stay_without_their_name(
    admin_client, curator, game, by_admin
):
    RETIRE.make(curator.user, [game.pk])
    if by_admin:
        admin_client.post(f"/admin/accounts/user/{curator.user_id}/delete/", {"post": "yes"})
    else:
        delete_player(curator)
    assert not User.objects.filter(username="Cora").exists()
    history = admin_client.get(f"/admin/games/game/{game.pk}/history/").context["action_list"]
    assert [(entry.user.username, entry_text(entry)) for entry in history] == [
        (STAND_IN_NAME, "Retired.")
    ]


def test_the_stand_in_is_nobodys_account_and_outlives_its_own_deletion(client, curator, game):
    namesake = make_player(STAND_IN_NAME).user
    RETIRE.make(curator.user, [game.pk])
    curator.user.delete()
    LogEntry.objects.get().user.delete()
    stand_in = LogEntry.objects.get().user
    assert stand_in != namesake
    assert (stand_in.is_active, stand_in.has_usable_password()) == (False, False)


def test_an_existing_group_gets_the_refused_words_and_nothing_else_of_accounts(curator_client):
    GrantedRight.objects.filter(permission__content_type__app_label="accounts").delete()
    curators().permissions.remove(*Permission.objects.filter(content_type__app_label="accounts"))
    rights_after_a_restart()
    added = curator_client.post("/admin/accounts/refusedword/add/", {"word": "rude"}, follow=True)
    assert "was added" in added.text
    of_accounts = curators().permissions.filter(content_type__app_label="accounts")
    assert {right.content_type.model for right in of_accounts} == {"refusedword"}

"""No route leaves a site without someone who can run it."""

from queue import SimpleQueue

import pytest
from django.contrib.admin.models import DELETION, LogEntry
from django.test import Client

from accounts.models import LastSuperuser, Player, User
from curation.sanctions import StaffProtected, set_banned
from tests.factories import PASSWORD, make_player
from tests.parallel import at_once

USERS = "/admin/accounts/user/"
FLAGS = ("is_active", "is_staff", "is_superuser")
REFUSAL = "no superuser left"


def make_superuser(name):
    user = User.objects.create_superuser(name, password=PASSWORD)
    client = Client()
    client.force_login(user)
    return user, client


def untick(client, user, flag="is_superuser"):
    form = {"username": user.username, "email": "typed@example.org"}
    return client.post(
        f"{USERS}{user.pk}/change/", form | {one: "on" for one in FLAGS if one != flag}
    )


def delete_in_the_admin(client, user):
    return client.post(f"{USERS}{user.pk}/delete/", {"post": "yes"}, follow=True)


def delete_from_the_list(client, *users):
    form = {"action": "delete_selected", "_selected_action": [one.pk for one in users]}
    return client.post(USERS, form | {"post": "yes"}, follow=True)


def delete_on_the_page(client, user):
    return client.post("/me/delete/", {"password": PASSWORD})


def delete_by_the_api(client, user):
    return client.post("/api/v1/me/delete/", {"password": PASSWORD}, "application/json")


def disable_the_password(client, user):
    form = {"usable_password": "false", "unset-password": "1"}
    return client.post(f"{USERS}{user.pk}/password/", form, follow=True)


def can_run_the_site():
    users = User.objects.filter(player__banned=False, **dict.fromkeys(FLAGS, True))
    return [user.username for user in users if user.has_usable_password()]


@pytest.mark.parametrize("flag", FLAGS)
def test_the_form_refuses_and_keeps_what_was_typed(db, flag):
    root, client = make_superuser("Root")
    page = untick(client, root, flag).text
    assert REFUSAL in page
    assert "typed@example.org" in page
    assert can_run_the_site() == ["Root"]


@pytest.mark.parametrize(
    "remove",
    [
        untick,
        delete_in_the_admin,
        delete_from_the_list,
        delete_on_the_page,
        delete_by_the_api,
        disable_the_password,
    ],
)
def test_the_only_superuser_can_go_once_there_is_another(db, remove):
    root, client = make_superuser("Root")
    assert REFUSAL in remove(client, root).text
    assert can_run_the_site() == ["Root"]
    assert Player.objects.get(user=root).is_listed
    assert not LogEntry.objects.exists()
    make_superuser("Heir")
    remove(client, root)
    assert can_run_the_site() == ["Heir"]


def test_selecting_every_superuser_deletes_nobody(db):
    (root, client), (other, _client) = make_superuser("Root"), make_superuser("Other")
    assert REFUSAL in delete_from_the_list(client, make_player().user, root, other).text
    assert User.objects.count() == 3
    assert not LogEntry.objects.filter(action_flag=DELETION).exists()


def test_a_superuser_who_cannot_get_in_is_no_heir(db):
    root, client = make_superuser("Root")
    Player.objects.filter(user=make_superuser("Banned")[0]).update(banned=True)
    make_player("Inactive", password=PASSWORD, is_superuser=True, is_staff=True, is_active=False)
    make_player("No password", is_superuser=True, is_staff=True)
    make_player("Not staff", password=PASSWORD, is_superuser=True)
    assert REFUSAL in untick(client, root).text


def test_no_write_gets_round_it(db):
    root, _client = make_superuser("Root")
    with pytest.raises(StaffProtected):
        set_banned(root.player, banned=True)
    root.is_staff = False
    for write in (
        root.save,
        User.objects.all().delete,
        lambda: User.objects.update(is_active=False),
        root.delete,
    ):
        with pytest.raises(LastSuperuser):
            write()
    assert can_run_the_site() == ["Root"]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("remove", "each_other"),
    [(untick, False), (untick, True), (delete_by_the_api, False), (delete_in_the_admin, True)],
)
def test_of_two_at_once_one_stays(remove, each_other):
    (ann, anns), (bob, bobs) = make_superuser("Ann"), make_superuser("Bob")
    calls = SimpleQueue()
    calls.put((anns, bob if each_other else ann))
    calls.put((bobs, ann if each_other else bob))
    replies = at_once(lambda: remove(*calls.get()), 2)
    assert all(reply.status_code < 500 for reply in replies)
    assert len(can_run_the_site()) == 1

"""Making a class, logging in by card, and the end of a pupil or a class."""

import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Permission
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from classes.models import Card
from classes.names import read_names
from clubs.membership import join
from clubs.models import Club
from curation.sanctions import set_banned
from services.deletion import delete_player
from solves.models import Attempt
from tests import factories
from tests.clock import at
from tests.reading import client_of, read

JSON = {"content_type": "application/json"}


def pupils_left():
    return set(Player.objects.exclude(pupil_name="").values_list("pupil_name", flat=True))


def log_in(code):
    return Client().post("/api/v1/auth/pupil/", {"code": code}, **JSON)


def is_in(browser, token=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return browser.get("/api/v1/attempts/", headers=headers).status_code == 200


@pytest.mark.parametrize(
    "text",
    [
        "Sam Ali\r\n\r\n  Sam Bell \r\nMei Li\r\n",
        "1. Sam Ali\n2) Sam Bell\n• Mei Li",
        "Sam Ali, Sam Bell, Mei Li",
        "\ufeffNo.\tFirst name\tSurname\tNotes\n1\tSam\tAli\tshy\n2\tSam\tBell\t\n3\tMei\tLi",
        "1\tSam\tAli\t3B\t2019-04-01\n2\tSam\tBell\tsb@example.org\n3\tMei Li\t女",
        'Name;Age\n"Sam Ali";7\n"Sam Bell";8\nMei Li;7',
        "Sam,Ali\nSam,Bell\nMei,Li",
        "Class 3B\nNo.\tName\n1\tSam Ali\nSam Bell\nMei Li",
        "Name\nSam, Ali\nSam, Bell\nMei Li <mei@example.org>",
        "Legal Forename\tSurname\nSam\tAli\nSam\tBell\nMei\tLi",
        "Class name\t3B\nPupil name\tParent name\nSam Ali\tJo\nSam Bell\tAl\nMei Li\tBo",
        "1、Sam Ali、Sam Bell\n2、Mei Li",
    ],
)
def test_names_are_read_as_they_come(text):
    assert read_names(text) == ["Sam Ali", "Sam Bell", "Mei Li"]


def test_one_form_makes_the_class_and_its_cards_which_hold_names_as_text(player):
    page = client_of(player).post("/classes/new/", {"name": "3B", "names": "<i>Sam</i>\n小明"})
    codes = re.findall(r'class="card-code">([A-Z0-9-]{13})<', page.text)
    assert [log_in(code.lower().replace("-", " ")).status_code for code in codes] == [200, 200]
    assert "&lt;i&gt;Sam" in page.text
    assert "no-store" in page["Cache-Control"]
    stored = str([*Card.objects.values_list(), *User.objects.values_list()])
    assert not any(secret in stored for secret in (*codes, codes[0].replace("-", ""), "Sam"))


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ([], "at least one"),
        (["Cy", " "], "Name 2 is empty"),
        (["Cy", "cy"], "in the list twice"),
        (["Cy", "ANA"], "in the class already"),
        (["Cy", "x" * 51], "too long"),
        ([f"Pupil {number}" for number in range(99)], "would make 101"),
    ],
)
def test_bad_names_are_refused_and_add_nobody(room, teachers_api, names, cause):
    assert cause in teachers_api.post(f"{room.api}pupils/", {"names": names}).json()["detail"]
    assert pupils_left() == {"Ana", "Ben"}


def test_a_refused_form_makes_no_class_and_keeps_the_names(player):
    page = client_of(player).post("/classes/new/", {"name": "3B", "names": "Sam\nSam"})
    assert (page.status_code, Club.objects.count()) == (400, 0)
    assert "Sam\nSam</textarea>" in page.text


def test_names_that_took_a_guess_are_shown_before_any_account_is_made(room, teacher):
    page = teacher.post(f"{room.url}pupils/", {"names": "1\tCy\tLee\tPeanut allergy"})
    assert ">Cy Lee Peanut allergy</textarea>" in page.text
    assert pupils_left() == {"Ana", "Ben"}


def test_pupils_count_as_sign_ups(room, teachers_api, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"signup": "3/10m/ip"}
    assert teachers_api.post(f"{room.api}pupils/", {"names": [*"CDEF"]}).status_code == 429
    assert pupils_left() == {"Ana", "Ben"}


def test_on_a_closed_site_an_admin_must_allow_it(room, teachers_api, settings):
    settings.SUDOKU_SIGNUP_OPEN = False
    calls = {
        "/api/v1/clubs/": {"name": "4C", "kind": "class"},
        f"{room.api}pupils/": {"names": ["Cy"]},
    }
    assert [teachers_api.post(*call).status_code for call in calls.items()] == [403, 403]
    room.teacher.player.user.user_permissions.add(Permission.objects.get(codename="make_class"))
    assert [teachers_api.post(*call).status_code for call in calls.items()] == [201, 201]


def test_a_session_and_a_token_end_with_the_day(room):
    ana = room.pupils["Ana"]
    browser, token = ana.browser(), log_in(ana.code).json()["token"]
    assert is_in(browser)
    assert is_in(Client(), token)
    midnight = timezone.localtime().replace(hour=0, minute=0, second=5) + timedelta(days=1)
    with at(midnight):
        assert not is_in(browser)
        assert not is_in(Client(), token)


def test_a_new_card_ends_the_old_one_and_its_sessions(room, teachers_api):
    ana, ben = room.pupils.values()
    browser, token, other = ana.browser(), log_in(ana.code).json()["token"], ben.browser()
    new = teachers_api.post(f"{room.api}pupils/{ana.member.pk}/card/").json()["code"]
    assert [is_in(browser), is_in(Client(), token), is_in(other)] == [False, False, True]
    assert [log_in(code).status_code for code in (ana.code, new)] == [401, 200]


def test_guessing_is_limited_like_a_password(room, settings):
    settings.ACCOUNT_RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS | {"login_failed": "2/m/ip"}
    codes = (room.pupils["Ana"].code, "A", "C", room.pupils["Ana"].code)
    assert [log_in(code).status_code for code in codes] == [200, 401, 401, 429]


def test_a_teacher_has_no_power_over_an_account_that_the_class_did_not_make(room, teachers_api):
    second = join(factories.make_player(), room.club.invitation)
    url = f"{room.api}pupils/{second.pk}/"
    replies = teachers_api.put(url, {"name": "X"}), teachers_api.post(f"{url}card/")
    assert [one.status_code for one in (*replies, teachers_api.delete(url))] == [404] * 3


def test_a_second_teacher_has_the_class_after_the_first_but_no_third_joins(room, api_as):
    link = f"/api/v1/invitations/{room.club.invitation}/"
    second, third = api_as(factories.make_player()), api_as(factories.make_player())
    assert [second.post(link).status_code, third.post(link).status_code] == [200, 409]
    assert second.post(f"{room.api}pupils/", {"names": ["Cy"]}).status_code == 201
    room.set_work("Kept")
    delete_player(room.pupils["Ben"].player)
    assert third.get(link).status_code == 200
    delete_player(room.teacher.player)
    (work,) = second.get(f"{room.api}assignments/").json()["results"]
    assert (work["title"], len(work["games"])) == ("Kept", 2)
    assert second.get(room.api).json()["is_owner"]
    assert third.post(link).status_code == 404
    assert pupils_left() == {"Ana", "Cy"}


def test_a_class_never_passes_to_a_pupil(room, teachers_api):
    heir = {"member": room.pupils["Ana"].member.pk}
    assert teachers_api.post(f"{room.api}hand-over/", heir).status_code == 400
    set_banned(room.teacher.player, banned=True)
    assert room.club.memberships.get(is_owner=True) == room.teacher


def test_a_pupil_is_renamed_and_deleted(room, teacher):
    ana = room.pupils["Ana"]
    url, browser = f"{room.url}pupils/{ana.member.pk}/", ana.browser()
    assert "in the class already" in teacher.post(url, {"name": "ben"}).text
    teacher.post(url, {"name": "Anna"})
    assert pupils_left() == {"Anna", "Ben"}
    factories.solve(ana.player)
    teacher.post(f"{url}delete/")
    assert (pupils_left(), Attempt.objects.count(), is_in(browser)) == ({"Ben"}, 0, False)
    assert "no such pupil" in teacher.post(url, {"name": "Stale"}).text


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("page", ["{url}delete/", "{url}leave/", "/me/delete/"])
def test_the_end_of_a_class_deletes_its_pupils_and_the_page_says_so_first(room, teacher, page):
    url, ana = page.format(url=room.url), room.pupils["Ana"]
    factories.solve(ana.player)
    assert "pupils will be deleted for good" in read(room.teacher.player, url).text
    teacher.post(url, {"password": factories.PASSWORD})
    assert not Player.objects.exclude(pk=room.teacher.player_id).exists()
    assert not Attempt.objects.exists()
    assert log_in(ana.code).status_code == 401

import re

import pytest
from django.contrib import admin
from django.contrib.auth.models import Permission
from django.contrib.sessions.models import Session

from curation.first_page import by_job, waiting
from curation.models import ImportJob, Report
from tests.curation.admin_pages import queue_game
from tests.factories import make_player, solve


def counts(client):
    apps = client.get("/admin/").context["app_list"]
    return {str(each.name): each.number for each in waiting(apps)}


def headings(page):
    return re.findall(r"<caption>(.*?)</caption>", page.text)


@pytest.mark.parametrize("url", ["/admin/", "/admin/knox/authtoken/"])
def test_the_first_page_and_the_sidebar_are_grouped_by_job(admin_client, url):
    page = admin_client.get(url)
    assert headings(page)[:3] == ["Fair play and moderation", "Games and levels", "Accounts"]
    assert headings(page).count("Accounts") == 1
    assert "Knox" not in page.text


def test_every_page_is_listed_once_even_one_that_no_job_takes(admin_client):
    apps = admin_client.get("/admin/").context["app_list"]
    newcomer = {"model": Session, "name": "Sessions", "admin_url": "/admin/sessions/session/"}
    jobs = by_job([*apps, {"name": "Visits", "app_label": "sessions", "models": [newcomer]}])
    listed = [page["model"] for job in jobs for page in job.pages if "model" in page]
    offered = [page["model"] for app in apps for page in app["models"]]
    assert sorted(listed, key=str) == sorted([*offered, Session], key=str)
    assert all(map(admin.site.is_registered, offered))
    assert jobs[-1] == ("Visits", [newcomer])


def test_the_first_page_counts_what_is_waiting(curator_client, settings):
    assert set(counts(curator_client).values()) == {0}
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    for seconds in (2, 3, 300):
        solve(make_player(), seconds)
    queue_game(1, 2, suggested_level="hard")
    ImportJob.objects.bulk_create(ImportJob(name="a", stage=stage) for stage in ImportJob.Stage)
    for outcome in ("", Report.Outcome.DISMISSED):
        Report.objects.create(kind="name", player=make_player(), outcome=outcome)
    expected = {"Solves to check": 2, "Mislevelled games": 1, "Unfinished imports": 2}
    expected |= {"Reports": 1, "Wrong steps between levels": 0, "Edited collections": 0}
    assert counts(curator_client) == expected
    assert re.search(r"Solves to check</strong>\s*<b>2<", curator_client.get("/admin/").text)


def test_each_person_sees_only_what_they_may_use(client, db):
    user = make_player(is_staff=True).user
    client.force_login(user)
    assert "You have no rights" in client.get("/admin/").text
    user.user_permissions.add(Permission.objects.get(codename="view_importjob"))
    assert headings(client.get("/admin/")) == ["Games and levels"]
    assert counts(client) == {"Unfinished imports": 0}


def test_the_picker_offers_every_other_language(curator_client, settings):
    settings.LANGUAGES = [*settings.LANGUAGES, ("de", "Deutsch")]
    page = curator_client.get("/admin/games/game/?q=a").text
    assert re.findall(r'name="language"\s+value="(.*?)"', page) == ["zh-hans", "de"]
    assert 'value="/admin/games/game/?q=a"' in page

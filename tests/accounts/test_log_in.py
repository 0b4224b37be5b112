import re

import pytest
from django.test import Client

from accounts.urls import urlpatterns

pytestmark = pytest.mark.django_db


def test_any_spelling_of_the_name_logs_in_for_a_year(client, emile, password):
    form = {"login": "éＭＩＬＥ", "password": password, "next": "/daily/"}
    reply = client.post("/accounts/login/", form)
    assert reply.url == "/daily/"
    assert reply.cookies["sessionid"]["max-age"] == 365 * 24 * 3600


def test_next_never_leads_to_another_site(client, emile, password):
    form = {"login": "Émile", "password": password, "next": "https://example.com/"}
    assert client.post("/accounts/login/", form).url == "/"


def test_next_survives_the_way_to_sign_up(client):
    assert "/accounts/signup/?next=%2Fdaily%2F" in client.get("/accounts/login/?next=/daily/").text


def test_a_deactivated_account_cannot_log_in(client, emile, password, call_auth):
    emile.is_active = False
    emile.save()
    assert call_auth("login").json()["code"] == "wrong_password"
    assert "wrong" in client.post("/accounts/login/", {"login": "Émile", "password": password}).text


def test_five_wrong_passwords_lock_every_spelling_everywhere(client, emile, password, call_auth):
    for number, name in enumerate(["Émile", "émile", "ÉＭＩＬＥ", "Émi\u200ble", "Ém\u200bile"]):
        browser = Client(headers={"Host": f"host{number}.test"})
        assert call_auth("login", name, password="guess", browser=browser).status_code == 401
    assert call_auth("login").status_code == 429
    page = client.post("/accounts/login/", {"login": "Émile", "password": password})
    assert "Too many failed log-ins" in page.text


def test_the_admin_uses_the_same_log_in(client, admin_user):
    reply = client.post("/admin/login/", {"username": "admin", "password": "password"})
    assert reply.url.startswith("/accounts/login/")
    assert "_auth_user_id" not in client.session


def test_the_admins_form_does_not_run_for_staff_either(curator_client, curator, admin_user):
    form = {"username": "admin", "password": "password"}
    assert curator_client.post("/admin/login/?next=https://example.org/", form).url == "/admin/"
    assert curator_client.session["_auth_user_id"] == str(curator.user_id)
    assert curator_client.get("/admin/login/?next=/admin/games/").url == "/admin/games/"


def test_the_admins_password_form_leads_to_the_sites_own(admin_client, admin_user):
    new = dict.fromkeys(("new_password1", "new_password2"), "eighty-one cells")
    reply = admin_client.post("/admin/password_change/", {"old_password": "password", **new})
    assert reply.url == "/accounts/password/change/"
    admin_user.refresh_from_db()
    assert admin_user.check_password("password")


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/accounts/password/change/", "oldpassword"),
        ("/accounts/email/", "password"),
        ("/me/delete/", "password"),
    ],
)
def test_every_form_that_checks_a_password_shares_the_limit(
    client, emile, password, call_auth, path, field
):
    client.force_login(emile)
    form = {"password1": "eighty-one", "password2": "eighty-one", "email": "new@example.org"}
    for _ in range(3):
        assert "The password is wrong" in client.post(path, form | {field: "guess"}).text
    assert [call_auth("login", password="guess").status_code for _ in range(3)] == [401, 401, 429]
    assert "Too many" in client.post(path, form | {field: password}).text
    emile.refresh_from_db()
    assert (emile.check_password(password), emile.email) == (True, "")


def test_logging_out_takes_a_post(client, emile):
    client.force_login(emile)
    client.get("/accounts/logout/")
    assert "_auth_user_id" in client.session
    client.post("/accounts/logout/")
    assert "_auth_user_id" not in client.session


def test_changing_the_password_logs_out_other_devices_only(client, emile, password):
    other = Client()
    for browser in (client, other):
        browser.force_login(emile)
    form = {"oldpassword": password, "password1": "eighty-one", "password2": "eighty-one"}
    assert client.post("/accounts/password/change/", form).url == "/accounts/"
    assert client.get("/accounts/").status_code == 200
    assert other.get("/accounts/").status_code == 302


def test_forgot_password_says_to_ask_the_admin(client):
    assert "Ask its admin" in client.get("/accounts/password/reset/").text


@pytest.mark.parametrize("who", ["nobody", "account", "account without a password"])
def test_no_account_page_fails_or_sends_mail(client, emile, who, mailoutbox):
    if who == "account without a password":
        emile.set_unusable_password()
        emile.save()
    for route in urlpatterns:
        for send in (client.get, client.post):
            if who != "nobody":
                client.force_login(emile)
            path = re.sub("<.*?>", "abc", f"/accounts/{route.pattern}")
            assert send(path, {"email": "a@example.com"}).status_code in {200, 302, 405}, path
    assert mailoutbox == []


@pytest.mark.parametrize("page", ["signup", "login", "password/change"])
def test_labels_and_errors_from_allauth_are_in_chinese(client, emile, page):
    if page == "password/change":
        client.force_login(emile)
    wrong = {"email": "x", "oldpassword": "x", "password1": "password", "password2": "z"}
    reply = client.post(f"/accounts/{page}/", wrong, headers={"Accept-Language": "zh-CN"})
    shown = [text for field in reply.context["form"] for text in (field.label, *field.errors)]
    assert shown
    assert [str(text) for text in shown if str(text).isascii()] == []

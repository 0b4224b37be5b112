from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client

from accounts.models import Player, User
from front.views.auth import SignupForm

pytestmark = pytest.mark.django_db


def test_the_page_makes_an_account_logs_in_and_goes_on(client, password, mailoutbox):
    form = {"username": "小明", "password1": password, "email": "a@example.com", "next": "/daily/"}
    reply = client.post("/accounts/signup/", form)
    user = User.objects.get()
    assert reply.url == "/daily/"
    assert client.session["_auth_user_id"] == str(user.pk)
    assert not client.session.get_expire_at_browser_close()
    assert user.email == "a@example.com"
    assert user.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    assert mailoutbox == []


def test_the_api_needs_no_cookies_and_sets_none(call_auth):
    reply = call_auth("register")
    assert (reply.status_code, len(reply.json()["token"])) == (201, 64)
    assert not reply.cookies


def test_a_family_may_share_an_email_address(call_auth):
    for name in ["Ann", "Bob"]:
        assert call_auth("register", name, email="home@example.com").status_code == 201


@pytest.mark.parametrize("name", ["<b>x</b>", "=1+1", "Ann Lee", "a@b.cn", "🙂" * 30, "?#%", "..."])
def test_any_visible_name_can_register_log_in_and_stays_text(client, call_auth, password, name):
    assert call_auth("register", name).status_code == 201
    assert User.objects.get().username == name
    client.post("/accounts/login/", {"login": name, "password": password})
    page = client.get("/accounts/")
    assert page.status_code == 200
    assert "<b>" not in page.text


@pytest.mark.parametrize(
    "name",
    ["", " ", ".", "..", "a//b", "/a", "a/../b", "．．", "a\nb", "a\0", "a\ud800", "\u200b",
     "\u3164", "a\u202eb", "x" * 31, "ﷺﷺ", 5, None],
    ids=ascii,
)  # fmt: skip
def test_a_name_that_cannot_work_is_refused(call_auth, name):
    reply = call_auth("register", name)
    assert (reply.status_code, list(reply.json()["fields"])) == (400, ["username"])
    assert not User.objects.exists()


@pytest.mark.parametrize(
    "name", ["émile", "E\u0301mile", "ÉＭＩＬＥ", "Émi\u200ble", "Émile\ufe0f"]
)
def test_another_spelling_of_a_name_is_taken(emile, call_auth, name):
    assert "taken" in call_auth("register", name).json()["fields"]["username"][0]


@pytest.mark.parametrize(
    ("field", "value"), [("password", "short"), ("password", "password"), ("email", "nobody")]
)
def test_a_bad_field_is_named(call_auth, field, value):
    assert list(call_auth("register", **{field: value}).json()["fields"]) == [field]


def test_the_page_reports_a_name_taken_at_the_last_moment(client, password, monkeypatch):
    check = SignupForm.is_valid
    monkeypatch.setattr(
        SignupForm, "is_valid", lambda form: check(form) and User.objects.create_user("ANN")
    )
    reply = client.post("/accounts/signup/", {"username": "Ann", "password1": password})
    assert "That name is taken" in reply.text


@pytest.mark.django_db(transaction=True)
def test_parallel_registrations_of_one_name_make_one_account(call_auth):
    def register(name):
        try:
            return call_auth("register", name).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        statuses = list(pool.map(register, ["Ann", "ANN"] * 8))
    assert statuses.count(201) == User.objects.count() == Player.objects.count() == 1
    assert set(statuses) <= {201, 400, 429}


def test_a_class_behind_one_address_can_sign_up_mistype_and_log_in(call_auth, password, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    for number in range(40):
        form = {"username": f"pupil {number}", "password1": password}
        assert Client().post("/accounts/signup/", form).status_code == 302
        assert call_auth("login", form["username"], password="typo").status_code == 401
        assert call_auth("login", form["username"]).status_code == 200


def test_the_pages_and_the_api_share_the_limit_on_sign_ups(client, call_auth, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    assert call_auth("register", "Ann").status_code == 201
    assert call_auth("register", "Bob").status_code == 429
    assert "Too many tries" in client.post("/accounts/signup/").text


def test_createsuperuser_makes_a_player_and_refuses_a_taken_name():
    call_command("createsuperuser", interactive=False, username="Root", email="", verbosity=0)
    assert Player.objects.get().user.username == "Root"
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", interactive=False, username="ROOT", email="", verbosity=0)


def test_the_admin_makes_a_player_and_refuses_a_taken_name(admin_client, password):
    form = {"password1": password, "password2": password, "usable_password": "true"}
    add = "/admin/accounts/user/add/"
    assert admin_client.post(add, {"username": "Émile", **form}, follow=True).redirect_chain
    assert Player.objects.filter(user__username="Émile").exists()
    assert "That name is taken" in admin_client.post(add, {"username": "émile", **form}).text

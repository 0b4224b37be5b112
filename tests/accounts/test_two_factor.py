import re
from io import StringIO
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.test import Client
from knox.models import AuthToken

from accounts.models import Player, User
from accounts.passwords import reset_path
from accounts.tokens import find_token, issue_token
from accounts.two_factor import turn_on
from tests.authenticator import KEY, app_code, protect
from tests.parallel import at_once
from tests.reading import read
from tests.route_walk import all_routes

LOG_IN, CODE = "/accounts/login/", "/accounts/login/code/"
PAGE = "/accounts/two-factor/"
CODES, NEW_CODES, OFF = f"{PAGE}codes/", f"{PAGE}codes/new/", f"{PAGE}off/"
WRONG = "wrong, or has been used"


@pytest.fixture
def codes(emile, password):
    """Émile's recovery codes."""
    return protect(emile, password)


@pytest.fixture
def give_password(password):
    return lambda browser, **more: browser.post(
        LOG_IN, {"login": "Émile", "password": password, **more}
    )


def is_logged_in(browser):
    return browser.get("/accounts/").status_code == 200


def shown_secrets(browser, url):
    return re.findall(r"<code[^>]*>([^<]+)</code>", browser.get(url).text)


def set_a_new_password(browser, link, password):
    form = dict.fromkeys(("new_password1", "new_password2"), password)
    assert browser.post(browser.get(link).url, form).url == LOG_IN


def test_setting_up_takes_the_password_and_a_code_and_the_key_outlasts_a_reload(
    client, emile, password, call_auth
):
    EmailAddress.objects.create(user=emile, email="family@example.org", verified=False)
    User.objects.update(email="family@example.org")
    client.force_login(emile)
    [key] = shown_secrets(client, PAGE)
    page = client.get(PAGE)
    link = urlsplit(page.context["app_link"])
    assert (link.scheme, unquote(link.path)) == ("otpauth", "/Émile")
    assert parse_qs(link.query) == {"secret": [key.replace(" ", "")], "issuer": ["sudokusite"]}
    assert "no-store" in page["Cache-Control"]
    right = {"password": password, "code": app_code(key)}
    assert "The password is wrong" in client.post(PAGE, right | {"password": "guess"}).text
    assert "That code is wrong" in client.post(PAGE, right | {"code": "数独"}).text
    assert not emile.has_two_factor
    assert client.post(PAGE, right).url == CODES
    assert len(set(shown_secrets(client, CODES))) == 10
    assert call_auth("login", code=right["code"]).json()["code"] == "wrong_code"
    assert call_auth("login", code=app_code(key, seconds_ahead=30)).status_code == 200


def test_turning_it_on_ends_other_sessions_and_tokens(client, emile, password):
    other, token = Client(), issue_token(emile)
    for browser in (client, other):
        browser.force_login(emile)
    [key] = shown_secrets(client, PAGE)
    client.post(PAGE, {"password": password, "code": app_code(key)})
    assert (is_logged_in(client), is_logged_in(other), find_token(token)) == (True, False, None)


def test_setting_up_survives_a_lost_reply_and_a_stale_page(client, emile, password):
    client.force_login(emile)
    [key] = shown_secrets(client, PAGE)
    form = {"password": password, "code": app_code(key), "csrfmiddlewaretoken": "a" * 64}
    unanswered = Client()
    unanswered.cookies.load({name: cookie.value for name, cookie in client.cookies.items()})
    client.post(PAGE, form)
    first = shown_secrets(client, CODES)
    assert unanswered.post(PAGE, form).url == CODES
    assert "It is on" in client.post(PAGE, form | {"csrfmiddlewaretoken": "b" * 64}).text
    # `emile` was read before, as a request that ran at the same time would have read it.
    assert not turn_on(emile, secret=KEY, code="", password=password)
    assert shown_secrets(unanswered, CODES) == first != []


def test_the_page_logs_in_and_offers_the_guests_games_only_after_the_code(
    client, codes, give_password, make_guest
):
    guest = make_guest(client)
    assert give_password(client, next="/daily/").url == CODE
    assert client.post("/accounts/guest-games/", {"keep_games": "yes"}).url.startswith(LOG_IN)
    assert client.get("/api/v1/me/").json()["username"] is None
    assert "required" in client.post(CODE).text
    assert WRONG in client.post(CODE, {"code": app_code(seconds_ahead=120)}).text
    assert not is_logged_in(client)
    assert Player.objects.filter(pk=guest.pk).exists()
    reply = client.post(CODE, {"code": app_code()})
    assert reply.url == "/accounts/guest-games/?next=%2Fdaily%2F"
    assert is_logged_in(client)


def test_a_code_can_be_typed_in_full_width_digits(codes, call_auth):
    wide = "".join(chr(ord("０") + int(digit)) for digit in app_code())
    assert call_auth("login", code=wide).status_code == 200


def test_a_code_without_the_password_is_nothing(client, codes, call_auth):
    assert "has expired" in client.post(CODE, {"code": codes[0]}, follow=True).text
    assert not is_logged_in(client)
    assert call_auth("login", password="guess", code=codes[0]).json()["code"] == "wrong_password"
    assert call_auth("login", code=codes[0]).status_code == 200


def test_cancelling_lets_someone_else_log_in(client, codes, give_password):
    give_password(client)
    assert client.get(LOG_IN).url == CODE
    client.post(CODE, {"cancel": "yes"})
    assert client.get(LOG_IN).status_code == 200
    assert client.post(CODE, {"code": codes[0]}).url == LOG_IN


def test_a_new_password_ends_a_log_in_that_waits_for_its_code(client, emile, codes, give_password):
    give_password(client)
    emile.set_password("eighty-one cells")
    emile.save()
    client.post(CODE, {"code": codes[0]})
    assert not is_logged_in(client)


@pytest.mark.parametrize("banned", [False, True])
def test_the_api_gives_no_token_and_moves_no_games_without_the_code(
    visitor, emile, codes, call_auth, make_guest, banned
):
    Player.objects.update(banned=banned)
    guest = make_guest(visitor)
    keeping = {"browser": visitor, "csrf": True, "keep_games": True}
    for sent, refusal in [({}, "code_required"), ({"code": "000"}, "wrong_code")]:
        reply = call_auth("login", **keeping, **sent)
        assert (reply.status_code, reply.json()["code"]) == (401, refusal)
    assert not AuthToken.objects.exists()
    assert Player.objects.filter(pk=guest.pk).exists()
    admitted = call_auth("login", **keeping, code=app_code()).json()
    assert find_token(admitted["token"]).user == emile
    assert admitted.get("games_moved", False) is not banned


def test_the_admins_form_leads_through_the_code(client, emile, codes, password, give_password):
    User.objects.update(is_staff=True)
    reply = client.post("/admin/login/", {"username": "Émile", "password": password})
    assert reply.url.startswith(LOG_IN)
    give_password(client, next="/admin/")
    assert client.get("/admin/", follow=True).redirect_chain[-1][0] == CODE
    assert client.post(CODE, {"code": codes[0]}).url == "/admin/"


def test_a_reset_link_neither_logs_in_nor_turns_it_off(client, emile, codes, give_password):
    set_a_new_password(client, reset_path(emile), "eighty-one cells")
    assert not is_logged_in(client)
    assert give_password(client, password="eighty-one cells").url == CODE


def test_signing_up_with_the_same_name_and_password_is_no_way_in(
    client, codes, password, call_auth
):
    client.post("/accounts/signup/", {"username": "Émile", "password1": password})
    assert not is_logged_in(client)
    assert call_auth("register").status_code == 400


def test_an_admin_can_neither_make_it_a_token_nor_reach_its_secrets(admin_client, emile, codes):
    reply = admin_client.post("/admin/knox/authtoken/add/", {"user": emile.pk})
    assert "only its owner" in reply.text
    assert not AuthToken.objects.exists()
    assert admin_client.get("/admin/mfa/authenticator/").status_code == 404


def test_five_wrong_codes_lock_every_way_in_whatever_else_succeeds(
    client, emile, codes, password, give_password, call_auth
):
    give_password(client)
    for _ in range(3):
        assert WRONG in client.post(CODE, {"code": "000"}).text
    assert [call_auth("login", code="000").status_code for _ in range(3)] == [401, 401, 429]
    # A reset clears the failures of its account's name, and this is allauth's key for the codes.
    namesake = User.objects.create_user(f"mfa-auth-user-{emile.pk}")
    for user in (namesake, emile):
        set_a_new_password(Client(), reset_path(user), password)
    give_password(client)
    assert "Too many" in client.post(CODE, {"code": codes[0]}).text
    assert call_auth("login", code=codes[0]).status_code == 429


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("kind", ["app", "recovery"])
def test_a_code_works_once_even_in_parallel(
    client, codes, give_password, call_auth, kind, monkeypatch
):
    # As in several workers, where log-ins do not take turns.
    for module in ("adapter", "passwords"):
        monkeypatch.setattr(f"accounts.{module}.take_turn", lambda **_options: 0)
    code = app_code() if kind == "app" else codes[0]
    statuses = at_once(lambda: call_auth("login", code=code).status_code, 3)
    assert sorted(statuses) == [200, 401, 401]
    give_password(client)
    assert WRONG in client.post(CODE, {"code": f"{code[:3]} {code[3:]}"}).text


def test_seeing_codes_renewing_them_and_turning_off_take_the_password(
    client, emile, codes, password, call_auth
):
    client.force_login(emile)
    for call, url in [(client.get, CODES), (client.post, NEW_CODES), (client.post, OFF)]:
        assert call(url).url == f"/accounts/reauthenticate/?next={url}"
    cookie = client.cookies["sessionid"].value
    assert cookie not in str(Session.objects.get().get_decoded())
    asking = client.get(CODES).url
    assert "The password is wrong" in client.post(asking, {"password": "guess"}).text
    assert client.post(asking, {"password": password}).url == CODES
    assert shown_secrets(client, CODES) == codes
    client.post(NEW_CODES)
    assert set(shown_secrets(client, CODES)).isdisjoint(codes)
    assert call_auth("login", code=codes[0]).status_code == 401
    assert "log-in is off" in client.post(OFF, follow=True).text
    assert not Authenticator.objects.exists()
    assert call_auth("login").status_code == 200
    assert {client.post(url).url for url in (CODES, NEW_CODES, OFF)} == {PAGE}


def test_the_export_holds_no_secret_and_deletion_leaves_none(client, emile, codes, password):
    client.force_login(emile)
    exported = client.get("/api/v1/me/export/").getvalue().decode()
    assert '"two_factor": true' in exported
    seed = Authenticator.objects.get(type="recovery_codes").data["seed"]
    assert [secret for secret in (KEY, seed, *codes) if secret in exported] == []
    client.post("/me/delete/", {"password": password})
    assert not Authenticator.objects.exists()


def test_the_admin_asks_staff_until_they_have_it(curator, password):
    assert read(curator, "/admin/").links("Set up two-factor log-in") == [PAGE]
    protect(curator.user, password)
    assert read(curator, "/admin/").links("Set up two-factor log-in") == []


def test_where_it_is_required_staff_without_it_can_only_play(
    admin_client, admin_user, password, settings
):
    settings.SUDOKU_STAFF_2FA = "required"
    routes = {route for route in all_routes() if re.fullmatch(r"admin/[\w/<>:-]*", route)}
    assert "admin/games/game/<int:pk>/grid/" in routes
    for route in routes - {"admin/login/", "admin/logout/"}:
        path = "/" + re.sub("<.*?>", "1", route)
        for call in (admin_client.get, admin_client.post):
            assert call(path).url.startswith("/admin/login/"), path
    assert "Set this up to use the admin" in admin_client.get("/admin/", follow=True).text
    assert admin_client.get("/").status_code == 200
    protect(admin_user, password)
    admin_client.force_login(admin_user)
    assert admin_client.get("/admin/").status_code == 200


def test_the_command_lets_in_someone_who_is_stuck_at_the_code(client, codes, give_password):
    give_password(client)
    call_command("reset_2fa", "émile", stdout=StringIO())
    assert not Authenticator.objects.exists()
    assert client.get(CODE, follow=True).redirect_chain == [(LOG_IN, 302)]
    give_password(client)
    assert is_logged_in(client)
    for name, error in [("Émile", "Émile has no two-factor"), ("Bo", "No account is named 'Bo'")]:
        with pytest.raises(CommandError, match=error):
            call_command("reset_2fa", name)

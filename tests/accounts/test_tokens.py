import json
from datetime import timedelta
from unittest.mock import patch

import pytest
from django.contrib.auth.models import Permission
from django.core.management import call_command
from django.test import Client
from django.utils import timezone
from knox.models import AuthToken

from accounts.models import TOKENS_AT_A_TIME, TokenName, User
from accounts.passwords import LeanArgon2Hasher, reset_path
from accounts.tokens import find_token, issue_token
from core.refusals import NotAuthenticated

pytestmark = pytest.mark.django_db

PAGE = "/accounts/tokens/"


def log_out(header):
    return Client(enforce_csrf_checks=True).post(
        "/api/v1/auth/logout/", headers={"Authorization": header}
    )


def test_a_new_token_is_shown_once_and_stored_hashed(client, emile):
    client.force_login(emile)
    reply = client.post(PAGE)
    token = reply.context["new_token"]
    assert token in reply.text
    assert "no-store" in reply["Cache-Control"]
    assert token not in client.get(PAGE).text
    assert token not in str(list(AuthToken.objects.values()))
    assert (find_token(token).user, find_token(token).expiry) == (emile, None)


def test_the_account_page_only_links_to_the_tokens(client, emile):
    token = issue_token(emile)
    client.force_login(emile)
    page = client.get("/accounts/").text
    assert page.count(f'"{PAGE}') == 1
    assert token[:8] not in page


def test_a_name_stays_text_wherever_it_shows_and_goes_with_its_token(client, emile, admin_client):
    client.force_login(emile)
    issue_token(emile)
    token = find_token(client.post(PAGE, {"name": " <b>解题器</b> "}).context["new_token"])
    in_admin = "/admin/knox/authtoken/"
    pages = [client.get(PAGE), *map(admin_client.get, [in_admin, f"{in_admin}{token.pk}/change/"])]
    assert all("&lt;b&gt;解题器" in page.text and "<b>解" not in page.text for page in pages)
    listed = client.get("/api/v1/auth/tokens/").json()["results"]
    assert [one["name"] for one in listed] == ["<b>解题器</b>", ""]
    exported = json.loads(client.get("/api/v1/me/export/").getvalue())
    assert exported["account"]["token_names"] == ["<b>解题器</b>", ""]
    assert client.post(f"{PAGE}{token.token_key}/revoke/").url == PAGE
    assert not TokenName.objects.exists()


@pytest.mark.parametrize(("action", "username"), [("login", "Émile"), ("register", "Bob")])
def test_the_api_names_the_token_that_it_makes(emile, call_auth, action, username):
    token = call_auth(action, username, token_name="Solver").json()["token"]
    assert find_token(token).named.name == "Solver"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("n" * 51, "50 characters"),
        ("a\nb", "invisible characters"),
        ("a\u202eb", "invisible characters"),
    ],
)
def test_a_bad_name_makes_no_token(client, admin_client, emile, call_auth, name, cause):
    client.force_login(emile)
    assert cause in client.post(PAGE, {"name": name}).text
    assert cause in admin_client.post(ADD, {"user": emile.pk, "name": name}).text
    assert cause in call_auth("login", token_name=name).json()["fields"]["token_name"][0]
    assert not AuthToken.objects.exists()


def test_a_player_revokes_only_their_own_tokens(client, emile):
    first, second = issue_token(emile), issue_token(emile)
    others = issue_token(User.objects.create_user("Bob"))
    client.force_login(emile)
    for token in (first, others):
        client.post(f"/accounts/tokens/{find_token(token).token_key}/revoke/")
    assert [bool(find_token(token)) for token in (first, second, others)] == [False, True, True]
    client.post("/accounts/tokens/revoke/")
    assert [bool(find_token(token)) for token in (second, others)] == [False, True]


def test_more_tokens_than_go_at_a_time_are_all_revoked(api, player):
    for _ in range(TOKENS_AT_A_TIME):
        issue_token(player.user, "Again")
    api.delete("/api/v1/auth/tokens/")
    assert (AuthToken.objects.count(), TokenName.objects.count()) == (0, 0)


def test_logging_out_revokes_the_token_in_use(emile):
    used, spare = issue_token(emile), issue_token(emile)
    assert [log_out(f"Bearer {used}").status_code for _ in range(2)] == [204, 401]
    assert find_token(spare)


def test_a_deactivated_accounts_token_stops_working(emile):
    token = issue_token(emile)
    User.objects.update(is_active=False)
    assert log_out(f"Bearer {token}").status_code == 401


def test_a_token_stops_at_its_expiry(api, player, client):
    tomorrow = timezone.now() + timedelta(days=1)
    AuthToken.objects.update(expiry=tomorrow)
    assert api.get("/api/v1/auth/tokens/").json()["results"][0]["expires_at"]
    client.force_login(player.user)
    assert "Valid until" in client.get(PAGE).text
    AuthToken.objects.update(expiry=timezone.now())
    reply = api.get("/api/v1/me/")
    assert (reply.status_code, "expired" in reply.json()["detail"]) == (401, True)


def test_an_expiry_from_the_admin_holds_against_a_stale_page(admin_client, emile):
    token = issue_token(emile)
    url = f"/admin/knox/authtoken/{find_token(token).pk}/change/"
    stale = {"shown": admin_client.get(url).context["shown"]}
    admin_client.post(url, stale | {"expiry_0": "2020-01-01", "expiry_1": "12:00"})
    assert "Nothing was changed" in admin_client.post(url, stale, follow=True).text
    assert log_out(f"Bearer {token}").status_code == 401


ADD = "/admin/knox/authtoken/add/"


def test_a_token_from_the_admin_is_made_once_and_is_only_on_its_page(admin_client, emile):
    form = {"user": emile.pk, "name": "Kiosk", "expiry_0": "2999-01-01", "expiry_1": "12:00"}
    form["csrfmiddlewaretoken"] = "a" * 64
    reply = admin_client.post(ADD, form)
    token = reply.context["token"].secret
    assert token in reply.text
    assert "no-store" in reply["Cache-Control"]
    assert not reply.context["messages"]
    assert token not in admin_client.post(ADD, form, follow=True).text
    assert AuthToken.objects.get(expiry__year=2999, named__name="Kiosk") == find_token(token)


def test_staff_get_no_token_for_an_account_with_rights_that_they_lack(client, emile, admin_user):
    staff = User.objects.create_user("Staff", is_staff=True)
    staff.user_permissions.set(Permission.objects.filter(codename__endswith="_authtoken"))
    client.force_login(staff)
    assert "rights that you lack" in client.post(ADD, {"user": admin_user.pk}).text
    client.post(ADD, {"user": emile.pk})
    assert AuthToken.objects.get().user == emile
    expired, _token = AuthToken.objects.create(admin_user, timedelta(days=-1))
    assert client.post(f"/admin/knox/authtoken/{expired.pk}/change/").status_code == 403


NEW = "eighty-one cells"
TWICE = {"password1": NEW, "password2": NEW}


def on_the_page(user, password, admin_client):
    client = Client()
    client.force_login(user)
    client.post("/accounts/password/change/", {"oldpassword": password, **TWICE})


def by_a_reset_link(user, password, admin_client):
    client = Client()
    client.post(client.get(reset_path(user)).url, {"new_password1": NEW, "new_password2": NEW})


def in_the_admin(user, password, admin_client):
    admin_client.post(f"/admin/accounts/user/{user.pk}/password/", TWICE)


def by_disabling_it_in_the_admin(user, password, admin_client):
    form = {"usable_password": "false", "unset-password": "1"}
    admin_client.post(f"/admin/accounts/user/{user.pk}/password/", form)


def by_the_command(user, password, admin_client):
    with patch("getpass.getpass", return_value=NEW):
        call_command("changepassword", user.username)


@pytest.mark.parametrize(
    "change",
    [on_the_page, by_a_reset_link, in_the_admin, by_disabling_it_in_the_admin, by_the_command],
)
def test_a_new_password_ends_only_that_accounts_tokens(
    emile, password, admin_client, player, change
):
    token, others = issue_token(emile), issue_token(player.user)
    change(emile, password, admin_client)
    assert log_out(f"Bearer {token}").status_code == 401
    assert find_token(others)
    # As for a log-in that checked the old password just before the change.
    with pytest.raises(NotAuthenticated):
        issue_token(emile)


def test_other_changes_and_a_renewed_hash_leave_tokens_alone(emile, call_auth, monkeypatch):
    token, old_hash = issue_token(emile), emile.password
    emile.email = "emile@example.org"
    emile.save()
    monkeypatch.setattr(LeanArgon2Hasher, "time_cost", 3)
    assert call_auth("login").status_code == 200
    assert find_token(token).user.password != old_hash


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer a b", "Bearer é", "Bearer \0", "Basic x"])
def test_a_malformed_header_gets_401(header):
    reply = log_out(header)
    assert (reply.status_code, reply["WWW-Authenticate"]) == (401, "Bearer")


def test_the_api_lists_and_revokes_only_ones_own_tokens(api, player, emile, client):
    spare, others = issue_token(player.user), issue_token(emile)
    listed = api.get("/api/v1/auth/tokens/").json()["results"]
    assert [token["current"] for token in listed] == [False, True]
    assert spare.startswith(listed[0]["key"])
    assert spare != listed[0]["key"]
    keys = [listed[0]["key"], listed[0]["key"], find_token(others).token_key]
    statuses = [api.delete(f"/api/v1/auth/tokens/{key}/").status_code for key in keys]
    assert statuses == [204, 404, 404]
    assert [api.delete("/api/v1/auth/tokens/").status_code for _ in range(2)] == [204, 401]
    assert find_token(others)
    assert client.get("/api/v1/auth/tokens/").status_code == 401

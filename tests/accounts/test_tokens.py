import pytest
from django.test import Client
from knox.models import AuthToken

from accounts.models import User
from accounts.tokens import find_token, issue_token

pytestmark = pytest.mark.django_db


def log_out(header):
    return Client(enforce_csrf_checks=True).post(
        "/api/v1/auth/logout/", headers={"Authorization": header}
    )


def test_a_new_token_is_shown_once_and_stored_hashed(client, emile):
    client.force_login(emile)
    reply = client.post("/accounts/")
    token = reply.context["new_token"]
    assert token in reply.text
    assert "no-store" in reply["Cache-Control"]
    assert token not in client.get("/accounts/").text
    assert token not in str(list(AuthToken.objects.values()))
    assert (find_token(token).user, find_token(token).expiry) == (emile, None)


def test_a_player_revokes_only_their_own_tokens(client, emile):
    first, second = issue_token(emile), issue_token(emile)
    others = issue_token(User.objects.create_user("Bob"))
    client.force_login(emile)
    for token in (first, others):
        client.post(f"/accounts/tokens/{find_token(token).token_key}/revoke/")
    assert [bool(find_token(token)) for token in (first, second, others)] == [False, True, True]
    client.post("/accounts/tokens/revoke/")
    assert [bool(find_token(token)) for token in (second, others)] == [False, True]


def test_logging_out_revokes_the_token_in_use(emile):
    used, spare = issue_token(emile), issue_token(emile)
    assert [log_out(f"Bearer {used}").status_code for _ in range(2)] == [204, 401]
    assert find_token(spare)


def test_a_deactivated_accounts_token_stops_working(emile):
    token = issue_token(emile)
    User.objects.update(is_active=False)
    assert log_out(f"Bearer {token}").status_code == 401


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

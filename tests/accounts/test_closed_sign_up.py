import pytest

from accounts.models import User

pytestmark = pytest.mark.django_db


def test_neither_the_page_nor_the_api_makes_an_account(client, settings, call_auth, password):
    settings.SUDOKU_SIGNUP_OPEN = False
    page = client.post("/accounts/signup/", {"username": "Bob", "password1": password})
    reply = call_auth("register")
    assert (page.status_code, reply.status_code) == (403, 403)
    assert "Sign-up is closed" in page.text
    assert reply.json()["code"] == "signup_closed"
    assert not User.objects.exists()


@pytest.mark.parametrize("path", ["/", "/accounts/login/", "/me/", "/clubs/"])
def test_no_page_invites_a_guest_to_sign_up(client, settings, make_guest, path):
    make_guest(client)
    assert "/accounts/signup/" in client.get(path).text
    settings.SUDOKU_SIGNUP_OPEN = False
    assert "/accounts/signup/" not in client.get(path).text

import pytest
from django.test import Client

from accounts.models import Player, User
from accounts.players import GUEST_KEY


@pytest.fixture
def password():
    return "nine by nine"


@pytest.fixture
def emile(db, password):
    return User.objects.create_user("Émile", password=password)


@pytest.fixture
def visitor(db):
    """A browser with a CSRF cookie, whose token is checked."""
    browser = Client(enforce_csrf_checks=True)
    browser.cookies["csrftoken"] = "c" * 32
    return browser


@pytest.fixture
def make_guest(db):
    def make(browser):
        guest = Player.objects.create()
        session = browser.session
        session[GUEST_KEY] = guest.pk
        session.save()
        return guest

    return make


@pytest.fixture
def call_auth(db, password):
    def call(action, username="Émile", *, browser=None, csrf=False, **body):
        browser = browser or Client(enforce_csrf_checks=True)
        headers = {"X-CSRFToken": browser.cookies["csrftoken"].value} if csrf else {}
        body = {"username": username, "password": password, **body}
        return browser.post(f"/api/v1/auth/{action}/", body, "application/json", headers=headers)

    return call

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts.tokens import issue_token
from tests import factories
from tests.servers import ROOT

pytestmark = pytest.mark.django_db

FRIEND = "https://app.example.org"
ALLOWED = "Access-Control-Allow-Origin"


@pytest.fixture
def read_settings(monkeypatch):
    def read(origins):
        monkeypatch.setenv("SUDOKU_CORS_ORIGINS", origins)
        return runpy.run_path(str(ROOT / "sudokusite" / "settings.py"))

    return read


@pytest.fixture
def opened(read_settings, settings):
    for name, value in read_settings("HTTPS://App.Example.org:443/, http://localhost:3000").items():
        if name == "MIDDLEWARE" or name.startswith("CORS_"):
            setattr(settings, name, value)


def test_a_named_origin_calls_the_api_with_a_token(opened):
    client = Client(headers={"Origin": FRIEND})
    asked = client.options("/api/v1/me/", headers={"Access-Control-Request-Method": "GET"})
    assert "authorization" in asked["Access-Control-Allow-Headers"]
    token = issue_token(factories.make_player("ada").user)
    reply = client.get("/api/v1/me/", headers={"Authorization": f"Bearer {token}"})
    assert reply.json()["username"] == "ada"
    assert asked[ALLOWED] == reply[ALLOWED] == client.get("/api/v1/nothing/")[ALLOWED] == FRIEND


def test_pages_and_other_origins_stay_closed(opened, client):
    assert ALLOWED not in client.get("/settings/", headers={"Origin": FRIEND})
    assert ALLOWED not in client.get("/api/v1/me/", headers={"Origin": "https://example.org"})


def test_cookies_are_of_no_use_to_a_named_origin(opened):
    client = Client(enforce_csrf_checks=True)
    client.force_login(factories.make_player("ada").user)
    client.get("/settings/")
    headers = {"Origin": FRIEND, "X-CSRFToken": client.cookies["csrftoken"].value}
    reply = client.post("/api/v1/me/preferences/", {}, "application/json", headers=headers)
    assert reply.status_code == 403
    assert "Access-Control-Allow-Credentials" not in reply


@pytest.mark.parametrize("value", ["*", "null", "example.org", f"{FRIEND}/a", "https://*.a.org"])
def test_a_bad_origin_names_the_variable(read_settings, value):
    with pytest.raises(ImproperlyConfigured, match="SUDOKU_CORS_ORIGINS"):
        read_settings(f"{FRIEND},{value}")


def test_without_origins_no_request_passes_through_the_library(read_settings):
    assert [name for name in read_settings("")["MIDDLEWARE"] if "cors" in name] == []

import pytest

from accounts.preferences import DEFAULTS
from tests.factories import PASSWORD

URL = "/api/v1/me/preferences/"


def test_a_change_keeps_the_other_settings(api):
    api.post(URL, {"theme": "dark"})
    api.post(URL, {"show_clock": False})
    assert api.get(URL).json() == DEFAULTS | {"theme": "dark", "show_clock": False}


@pytest.mark.parametrize("change", [{"theme": "pink"}, {"show_clock": "no"}])
def test_a_bad_setting_is_named(api, change):
    assert list(api.post(URL, change).json()["fields"]) == list(change)


@pytest.mark.django_db
def test_a_guests_settings_apply_to_pages_and_follow_them_into_an_account(client):
    client.post("/settings/", {"theme": "dark", "keypad_side": "left", "show_clock": "on"})
    assert 'data-theme="dark"' in client.get("/leaderboards/").text
    client.post("/accounts/signup/", {"username": "Bo", "password1": PASSWORD})
    assert client.get("/api/v1/me/").json()["username"] == "Bo"
    settings = client.get(URL).json()
    assert (settings["theme"], settings["show_clock"], settings["clear_notes"]) == (
        "dark",
        True,
        False,
    )

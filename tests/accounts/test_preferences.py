import pytest

from accounts.preferences import DEFAULTS
from tests.factories import PASSWORD

URL = "/api/v1/me/preferences/"


def test_a_change_keeps_the_other_settings(api):
    api.post(URL, {"theme": "dark"})
    api.post(URL, {"show_clock": False})
    assert api.get(URL).json() == DEFAULTS | {"theme": "dark", "show_clock": False}


@pytest.mark.parametrize("change", [{"theme": "pink"}, {"show_clock": "no"}, {"note_size": 2}])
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


def test_a_change_that_is_sent_late_gives_way_to_a_newer_one(api):
    api.post(URL, {"theme": "dark"})
    times = {"theme": 1000, "show_clock": 1000}
    late = api.post(URL, {"theme": "light", "show_clock": False, "chosen_at_ms": times})
    assert late.json() == DEFAULTS | {"theme": "dark", "show_clock": False}


def test_a_time_in_the_future_shuts_out_no_later_choice(api):
    api.post(URL, {"theme": "dark", "chosen_at_ms": {"theme": 10**15}})
    later = api.post(URL, {"theme": "light", "chosen_at_ms": {"theme": 10**14}})
    assert later.json()["theme"] == "light"


COMFORTS = {"marks": True, "labels": True, "digit_size": "large", "note_size": "small"}
COMFORTS_FORM = COMFORTS | {"marks": "on", "labels": "on"}


@pytest.mark.django_db
def test_the_first_releases_form_and_call_keep_the_settings_that_they_lack(client):
    client.post("/settings/", COMFORTS_FORM)
    client.post("/settings/", {"theme": "dark", "keypad_side": "left"})
    client.post(URL, {"theme": "light"}, content_type="application/json")
    assert client.get(URL).json().items() >= (COMFORTS | {"theme": "light"}).items()


@pytest.mark.django_db
def test_a_box_that_the_form_offers_and_does_not_send_is_turned_off(client):
    client.post("/settings/", COMFORTS_FORM)
    client.post("/settings/", {"offered": ["marks", "labels"], "labels": "on"})
    assert client.get(URL).json().items() >= (COMFORTS | {"marks": False}).items()


@pytest.mark.django_db
def test_a_guests_sizes_and_marks_follow_them_into_an_account(client):
    client.post("/settings/", COMFORTS_FORM)
    client.post("/accounts/signup/", {"username": "Bo", "password1": PASSWORD})
    assert client.get("/api/v1/me/").json()["username"] == "Bo"
    assert client.get(URL).json().items() >= COMFORTS.items()

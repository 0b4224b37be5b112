import pytest

from accounts.preferences import DEFAULTS
from tests.factories import PASSWORD
from tests.reading import read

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
    assert settings == DEFAULTS | {"theme": "dark", "keypad_side": "left"}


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


def open_settings(player):
    """What a browser would send for the form, untouched."""
    inputs = [field.attributes for field in read(player, "/settings/").all("input")]
    sent = [tag for tag in inputs if tag["type"] == "hidden" or "checked" in tag]
    return {tag["name"]: tag.get("value", "on") for tag in sent}


def test_the_form_saves_only_what_was_changed_on_it(client, player):
    client.force_login(player.user)
    form = open_settings(player)
    elsewhere = {"theme": "dark", "show_clock": False, "marks": True, "language": "en"}
    client.post(URL, elsewhere, content_type="application/json")
    del form["clear_notes"]
    client.post("/settings/", form | {"labels": "on", "digit_size": "large"})
    here = {"clear_notes": False, "labels": True, "digit_size": "large"}
    assert client.get(URL).json() == DEFAULTS | elsewhere | here


def test_an_untouched_form_chooses_nothing(client, player):
    client.force_login(player.user)
    assert client.post("/settings/", open_settings(player)).status_code == 302
    player.refresh_from_db()
    assert player.preferences == {}


@pytest.mark.django_db
def test_a_post_that_does_not_say_what_it_showed_changes_only_what_it_names(client):
    client.post("/settings/", COMFORTS_FORM)
    client.post("/settings/", {"theme": "dark"})
    assert client.post("/settings/", {"theme": "pink", "relaxed": "on"}).status_code == 400
    assert client.get(URL).json() == DEFAULTS | COMFORTS | {"theme": "dark"}


@pytest.mark.django_db
def test_a_guests_sizes_and_marks_follow_them_into_an_account(client):
    client.post("/settings/", COMFORTS_FORM)
    client.post("/accounts/signup/", {"username": "Bo", "password1": PASSWORD})
    assert client.get("/api/v1/me/").json()["username"] == "Bo"
    assert client.get(URL).json().items() >= COMFORTS.items()

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from accounts.preferences import change_preferences
from accounts.tokens import issue_token
from core.refusals import TooManyRequests
from games.engine.errors import BadPuzzle
from games.entering import NotAPuzzle
from tests import factories

pytestmark = pytest.mark.django_db

PREFERENCES = "/api/v1/me/preferences/"


@pytest.fixture
def ada():
    return factories.make_player("ada", password=factories.PASSWORD)


def device(player):
    client = Client()
    client.force_login(player.user)
    return client


def spoken(client, path="/settings/", **headers):
    return client.get(path, headers=headers)["Content-Language"]


def test_the_picker_changes_the_language_on_every_device(ada):
    phone, laptop = device(ada), device(ada)
    for language in ("zh-hans", "en"):
        phone.post("/language/", {"language": language})
        assert spoken(laptop) == spoken(laptop, PREFERENCES) == language
        assert laptop.get(PREFERENCES).json()["language"] == language


def test_the_settings_page_chooses_a_language_and_gives_it_back_to_the_browser(ada):
    phone, laptop = device(ada), device(ada)
    assert "设置已保存" in phone.post("/settings/", {"language": "zh-hans"}, follow=True).text
    assert spoken(laptop) == "zh-hans"
    phone.post("/settings/", {"language": "auto"})
    assert spoken(laptop) == "en"
    assert spoken(laptop, accept_language="zh-CN") == "zh-hans"


def test_the_language_applies_at_log_in_whatever_a_visitor_picked(ada, client):
    change_preferences(ada, {"language": "zh-hans"})
    client.post("/language/", {"language": "en"})
    reply = client.post("/accounts/login/", {"login": "ada", "password": factories.PASSWORD})
    assert reply["Content-Language"] == spoken(client) == "zh-hans"


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_choice_made_before_sign_up_follows_into_the_account(client, is_guest):
    if is_guest:
        client.post("/settings/", {"theme": "dark"})
    client.post("/language/", {"language": "zh-hans"})
    assert Player.objects.count() == is_guest
    client.post("/accounts/signup/", {"username": "bo", "password1": factories.PASSWORD})
    assert spoken(device(Player.objects.get(user__username="bo"))) == "zh-hans"


def test_a_token_follows_accept_language_until_there_is_a_setting(ada):
    program = Client(headers={"Authorization": f"Bearer {issue_token(ada.user)}"})
    assert spoken(program, PREFERENCES, accept_language="zh-CN") == "zh-hans"
    program.post(PREFERENCES, {"language": "en"}, "application/json")
    assert spoken(program, PREFERENCES, accept_language="zh-CN") == "en"
    assert not program.cookies


def test_a_language_that_is_not_offered_is_refused_or_forgotten(ada, settings):
    client = device(ada)
    assert client.post(PREFERENCES, {"language": "fr"}, "application/json").status_code == 400
    settings.LANGUAGES = [*settings.LANGUAGES, ("fr", "Français")]
    client.post(PREFERENCES, {"language": "fr"}, "application/json")
    assert spoken(client) == "fr"
    settings.LANGUAGES = settings.LANGUAGES[:-1]
    assert client.get(PREFERENCES).json()["language"] == "auto"


def test_the_setting_costs_no_query(ada):
    change_preferences(ada, {"language": "zh-hans"})
    client = device(ada)
    with CaptureQueriesContext(connection) as queries:
        assert spoken(client, PREFERENCES) == "zh-hans"
    assert len(queries) <= 2, "the session and the account"


def test_a_refusal_counts_in_the_singular_and_the_plural():
    assert str(TooManyRequests(1)) == "Too many tries. Wait 1 second."
    assert str(TooManyRequests(2)) == "Too many tries. Wait 2 seconds."
    assert str(NotAPuzzle(BadPuzzle("cell_count", count=1))) == "The puzzle has 1 cell, not 81."

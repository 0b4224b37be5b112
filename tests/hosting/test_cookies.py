"""Cookies: whose they are, what outlasts a change of name or key, and what is stored of them."""

import json
import re
import shutil
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest
from django.test import Client

from tests import factories
from tests.servers import ROOT

ATTEMPTS = "/api/v1/attempts/"


def test_a_guest_keeps_their_games_on_each_site_of_a_host(start_site, tmp_path):
    """The second site is a copy of the first one's database, which is the hardest case."""
    jar = CookieJar()
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(jar))

    def call(site, path, body=None):
        token = next((cookie.value for cookie in jar if cookie.name == "csrftoken"), "")
        headers = {"Content-Type": "application/json", "X-CSRFToken": token}
        with browser.open(Request(site.url + path, body, headers)) as reply:
            return json.load(reply)

    sites = [start_site("--workers", "1", data_dir=tmp_path / name) for name in "ab"]
    games = []
    for site in sites:
        call(site.wait_until_ready(), "/device/")
        games.append(call(site, ATTEMPTS, b'{"level": "easy"}')["game"])
    names = [re.sub(r"_\w{8}$", "", cookie.name) for cookie in jar]
    assert sorted(names) == ["csrftoken", *["sessionid"] * 2, *["sudoku_player"] * 2]

    sites[0].stop()
    shutil.move(tmp_path / "a", tmp_path / "moved")
    sites[0] = start_site("--workers", "1", data_dir=tmp_path / "moved").wait_until_ready()
    assert [call(site, ATTEMPTS)["results"][0]["game"] for site in sites] == games


@pytest.fixture
def guest(client, db):
    client.cookies["csrftoken"] = "a" * 32
    assert client.post(ATTEMPTS, {"level": "easy"}, "application/json").status_code == 201
    return client


def test_a_session_under_an_earlier_name_is_taken_over_and_a_strangers_left_alone(guest, settings):
    settings.SESSION_COOKIE_NAME = own = "sessionid_0123abcd"
    key = guest.cookies["sessionid"].value
    guest.cookies["sessionid_ffffffff"] = "f" * 32
    assert own not in guest.get("/sw.js").cookies
    reply = guest.get(ATTEMPTS)
    assert len(reply.json()["results"]) == 1
    assert {name: cookie.value for name, cookie in reply.cookies.items()} == {own: key}

    stranger = Client()
    stranger.cookies["sessionid"] = "f" * 32
    assert not [name for name in stranger.get("/").cookies if name.startswith("sessionid")]


def test_an_earlier_cookie_does_not_undo_a_log_out(client, player, settings):
    client.force_login(player.user)
    settings.SESSION_COOKIE_NAME = own = "sessionid_0123abcd"
    assert client.get("/api/v1/me/").status_code == 200
    client.post("/accounts/logout/")
    del client.cookies[own]
    assert client.get("/api/v1/me/").status_code == 401


def test_a_late_reply_to_an_ended_session_leaves_the_next_log_in_alone(client, player, settings):
    name, late = settings.SESSION_COOKIE_NAME, Client()
    client.force_login(player.user)
    late.cookies[name] = client.cookies[name].value
    assert client.post("/accounts/logout/").cookies[name].value == ""
    late.cookies["csrftoken"] = "a" * 32
    assert not late.get("/").cookies


def test_a_new_secret_key_ends_log_ins_and_leaves_guests_their_games(guest, player, settings):
    member = Client()
    member.force_login(player.user)
    settings.SECRET_KEY = "another key"
    assert member.get("/api/v1/me/").status_code == 401
    assert len(guest.get(ATTEMPTS).json()["results"]) == 1


def test_the_privacy_page_lists_exactly_the_cookies_that_are_set(client, db, settings):
    settings.SESSION_COOKIE_NAME, settings.SUDOKU_PLAYER_COOKIE = "sessionid_1", "sudoku_player_1"
    account = {"username": "Ada", "password1": factories.PASSWORD}
    client.get("/")
    client.post("/language/", {"language": "en"})
    client.post(ATTEMPTS, {"level": "easy"}, "application/json")
    client.post("/accounts/signup/", account)
    for path in ("/", "/settings/", "/device/", "/admin/"):
        client.get(path, follow=True)
    client.post("/accounts/logout/")
    listed = re.findall(r"<code>(\w+)</code>", client.get("/privacy/").text)
    assert sorted(listed) == sorted(client.cookies)


def test_the_privacy_page_covers_each_kind_of_storage_that_the_scripts_use(client, db):
    said_of = {
        "localStorage": "This device keeps your open games",
        "sessionStorage": "A tab keeps",
        "caches.open": "copies of the site’s pages",
    }
    scripts = "".join(path.read_text("utf-8") for path in ROOT.glob("static/**/*.js"))
    kinds = r"\w+Storage(?=[.\[])|caches\.open|indexedDB|cookieStore|document\.cookie ="
    assert set(re.findall(kinds, scripts)) == set(said_of)
    page = client.get("/privacy/").text
    assert [words for words in said_of.values() if words not in page] == []

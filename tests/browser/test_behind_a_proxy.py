"""What only a browser does with a proxy's headers, and with the site's own cookie names."""

import re

from django.core.signals import request_started
from playwright.sync_api import expect

from accounts.models import Player
from tests import factories


def test_forms_name_their_origin_under_a_proxys_no_referrer(page):
    factories.make_player("Ada", password=factories.PASSWORD)

    def forbid_referrers(route):
        reply = route.fetch()
        route.fulfill(response=reply, headers=reply.headers | {"referrer-policy": "no-referrer"})

    page.route("**/accounts/login/", forbid_referrers, times=1)
    page.goto("/accounts/login/")
    page.locator("[name=login]").fill("Ada")
    page.locator("[name=password]").fill(factories.PASSWORD)
    with page.expect_request(lambda request: request.method == "POST") as sent:
        page.keyboard.press("Enter")
    assert page.url.startswith(sent.value.header_value("origin"))
    assert sent.value.response().status == 302


def test_the_manifest_is_fetched_with_cookies_and_scripts_find_the_sites_own(page, settings):
    settings.SUDOKU_PLAYER_COOKIE = "sudoku_player_0123abcd"
    cookies = []

    def note(environ, **_signal):
        if "manifest" in environ["PATH_INFO"]:
            cookies.append(environ.get("HTTP_COOKIE", ""))

    request_started.connect(note)
    page.goto("/")
    page.get_by_role("button", name=re.compile("^Easy")).first.click()
    expect(page.get_by_role("grid")).to_be_visible()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    devtools.send("Network.setCacheDisabled", {"cacheDisabled": True})
    for path in (page.url, "/about/"):
        page.goto(path)
        cookies.clear()
        devtools.send("Page.getAppManifest")
        assert "sessionid=" in cookies[-1]
    request_started.disconnect(note)

    page.evaluate("localStorage.clear(); document.cookie = 'sudoku_player=999; path=/'")
    owner = "async () => (await import('/static/js/offline/store.js')).currentStore().owner"
    assert page.evaluate(owner) == str(Player.objects.get().pk)

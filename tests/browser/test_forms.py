"""Forms under a hasty finger."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from accounts.tokens import tokens_of
from clubs.membership import create_club
from clubs.models import Club
from solves.models import Attempt
from tests import factories
from tests.browser.visitors import log_in

TAP_TWICE = "button => { button.click(); setTimeout(() => button.click(), 120); }"
COUNT_TAPS_ON_LINKS = """window.taps = 0; addEventListener("click", (event) => {
  event.preventDefault();
  if (event.target.closest("a")) taps++;
})"""


def slow_down(page):
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    speeds = {"latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", {"offline": False, **speeds})


def fill_sign_up(page):
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill("Ada")
    page.get_by_label("Password").fill(factories.PASSWORD)


@pytest.mark.parametrize("with_scripts", [True, False])
def test_a_double_tap_on_sign_up_ends_signed_in_with_the_games(page, game, with_scripts):
    page.goto("/")
    page.get_by_role("button", name=re.compile("^Easy")).tap()
    page.wait_for_url("**/play/*/")
    if not with_scripts:
        page.route("**/forms.js", lambda route: route.abort())
    fill_sign_up(page)
    slow_down(page)
    page.get_by_role("button", name="Sign up").evaluate(TAP_TWICE)
    expect(page.get_by_role("link", name="Ada")).to_be_visible()
    assert Attempt.objects.get().player.user == User.objects.get()


def test_a_double_tap_shows_the_one_token_and_a_reload_makes_no_other(page, live_server, player):
    log_in(page, live_server, player)
    page.goto("/accounts/tokens/")
    slow_down(page)
    page.get_by_role("button", name="Create a token").evaluate(TAP_TWICE)
    expect(page.get_by_text("Copy your new token now")).to_be_visible()
    page.reload()
    expect(page.get_by_text("The token was made already")).to_be_visible()
    assert tokens_of(player.user).count() == 1


def test_a_form_that_back_shows_again_can_be_sent_again(page, live_server, player):
    log_in(page, live_server, player)
    kept = page.goto("/clubs/").text()

    def show_kept_page(route):
        """As a browser's back-forward cache does, which Playwright turns off."""
        is_read = route.request.method == "GET"
        route.fulfill(body=kept, content_type="text/html") if is_read else route.continue_()

    page.route("**/clubs/", show_kept_page)
    for count in (1, 2):
        page.locator("[name=name]").fill("Chess")
        page.locator("[name=name]").press("Enter")
        expect(page.get_by_role("heading", name="Chess")).to_be_visible()
        assert Club.objects.count() == count
        page.go_back(wait_until="commit")  # A page that the browser kept fires no `load`.
        page.wait_for_function("() => document.readyState === 'complete'")


def test_the_password_can_be_shown_while_signing_up(page):
    fill_sign_up(page)
    page.get_by_role("checkbox", name="Show what I type").check()
    expect(page.get_by_label("Password")).to_have_attribute("type", "text")
    page.get_by_role("button", name="Sign up").tap()
    expect(page.get_by_role("link", name="Ada")).to_be_visible()


@pytest.mark.parametrize(
    ("place", "part"), [("invitation", "banner"), ("club", "banner"), ("club", "main")]
)
def test_logging_in_leads_back_to_where_you_were(page, place, part):
    owner = factories.make_player("Max", password=factories.PASSWORD)
    create_club(owner, "Chess")
    club = Club.objects.get()
    page.goto(club.invitation_path if place == "invitation" else club.get_absolute_url())
    page.get_by_role(part).get_by_role("link", name="Log in").tap()
    page.locator("[name=login]").fill("Max")
    page.get_by_label("Password").fill(factories.PASSWORD)
    page.get_by_role("button", name="Log in").tap()
    expect(page.get_by_role("heading", name="Chess")).to_be_visible()


def test_the_next_page_takes_no_second_tap(page, game):
    page.clock.install()
    page.goto("/")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    link = page.get_by_role("banner").get_by_role("link", name="Log in")
    box = link.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    page.wait_for_url("**/login/")
    page.evaluate(COUNT_TAPS_ON_LINKS)
    for wait_ms, taps_taken in [(120, 0), (400, 1)]:
        page.clock.run_for(wait_ms)
        page.touchscreen.tap(*spot)
        page.wait_for_function(f"taps === {taps_taken}")
    assert page.evaluate("taps") == 1


def test_a_form_from_before_a_log_in_leads_to_a_fresh_copy(page, game):
    page.goto("/")
    other_tab = page.context.new_page()
    fill_sign_up(other_tab)
    other_tab.get_by_role("button", name="Sign up").tap()
    expect(other_tab.get_by_role("link", name="Ada")).to_be_visible()
    easy = page.get_by_role("button", name=re.compile("^Easy"))
    easy.tap()
    page.get_by_role("link", name="Open the page again").tap()
    easy.tap()
    page.wait_for_url("**/play/*/")

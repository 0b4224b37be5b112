"""The service worker, behind a relay, on a real `serve`: only that hashes static files."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.audit import set_language
from tests.browser.board import Board
from tests.browser.offline import until as wait_until
from tests.browser.relay import relay_to, wait_for_worker
from tests.scratch_site import running_site

MAX_BYTES = 300_000
CACHED = """async () => {
    const found = {};
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) {
            const body = await (await cache.match(request, {ignoreVary: true})).blob();
            found[new URL(request.url).pathname] = {size: body.size, text: await body.text()};
        }
    }
    return found;
}"""
UNTIL = """async () => {
    const deadline = Date.now() + 15000;
    while (!(await (%s))) {
        if (Date.now() > deadline) throw new Error("It never came true.");
        await new Promise((wake) => setTimeout(wake, 20));
    }
}"""
WAITING = "(await navigator.serviceWorker.getRegistration()).waiting"
RELEASES = "(await caches.keys()).filter((name) => name.includes('release'))"


@pytest.fixture(scope="module")
def site():
    with running_site("--workers", "1") as running:
        yield running


@pytest.fixture
def relay(site):
    with relay_to(site.port) as relay:
        yield relay


@pytest.fixture
def board(browser, relay, page_errors):
    """A first game, on a device that has installed the worker."""
    with browser.new_context(base_url=relay.url, locale="en-US") as context:
        context.set_default_timeout(15_000)
        context.on("weberror", lambda event: page_errors.append(event.error.stack))
        board = Board.start(context.new_page())
        wait_for_worker(board.page)
        yield board


def until(page, condition):
    page.evaluate(UNTIL % condition)


def test_a_first_board_installs_a_small_impersonal_app(board, relay):
    page = board.page
    first_board = next(n for n, path in enumerate(relay.paths) if "/js/play/main." in path)
    assert not [path for path in relay.paths[:first_board] if re.match("/sw.js|/offline/", path)]
    cached = page.evaluate(CACHED)
    assert sum(each["size"] for each in cached.values()) <= MAX_BYTES
    for needed in ("js/play/variant.", "js/board/marks.", "js/play/help.", "css/pencil."):
        assert any(needed in path for path in cached), needed
    for path in (page.url, "/"):
        page.goto(path)
        session = page.context.new_cdp_session(page)
        errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]
        # To the full Chromium, each test's own cookies are a private window.
        assert {error["errorId"] for error in errors} <= {"in-incognito"}
        # The headless shell finds no fault with any page, so the manifest is checked as well.
        manifest = session.send("Page.getAppManifest")
        assert manifest["errors"] == []
        assert manifest["manifest"]["display"] == "kStandalone"
        assert {"192x192", "512x512"} <= {icon["sizes"] for icon in manifest["manifest"]["icons"]}
    page.goto("/learn/x_wing/")
    until(page, "caches.match('/offline/learn/x_wing/', {ignoreVary: true})")
    for path, each in page.evaluate(CACHED).items():
        assert path.startswith(("/static/", "/offline/")) or path in ("/language", "/older-pages")
        assert not re.search('name="csrfmiddlewaretoken"|id="state"', each["text"]), path
    relay.fault = "drop"
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("X-Wing")
    page.get_by_role("button", name="Play a game that needs it").click()
    expect(page.get_by_text("your form may not have arrived")).to_be_visible()
    for relay.fault in (502, 503, 504):
        page.goto("/learn/swordfish/")
        expect(page.get_by_role("heading", level=1)).to_have_text("This needs the network")


def test_a_level_button_on_a_hanging_network_starts_a_stock_game_within_three_seconds(board, relay):
    page = board.page
    until(page, "Object.keys(localStorage).some((key) => key.endsWith(':stock'))")
    page.goto("/")
    expect(page.locator("html:not([data-shell])")).to_be_attached()
    relay.fault = "hang"
    page.get_by_role("button", name=re.compile("^Hard")).first.click()
    page.wait_for_url("**/play/s-*/")
    assert Board(page).blanks()
    # The browser's own count, from the tap, leaves out a busy machine's time to draw.
    assert page.evaluate("performance.getEntriesByType('navigation')[0].responseStart") < 3000


def test_a_slow_network_gets_the_devices_home_first_and_a_ranked_game_in_one_trip(board, relay):
    page = board.page
    relay.delay = lambda path: 0.4 if path == "/" else 0
    assert 'data-shell="early"' in page.goto("/").text()
    expect(page.locator("html:not([data-shell])")).to_be_attached()
    page.get_by_role("button", name=re.compile("^Hard")).first.click()
    game = Board(page).attempt_id
    assert game.isdecimal()
    assert f"/play/{game}/" not in relay.paths


def test_shells_follow_the_players_language_and_theme(board, relay):
    page = board.page
    page.goto("/settings/")
    page.get_by_label("Dark").check()
    page.get_by_label("简体中文").check()
    page.get_by_role("button", name="Save").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh-hans")
    kept = "(await caches.match('/offline/unavailable/', {ignoreVary: true}))"
    until(page, f"{kept}.headers.get('Content-Language') === 'zh-hans'")
    relay.fault = "drop"
    page.goto("/clubs/")
    expect(page.locator("html[data-shell][lang=zh-hans][data-theme=dark]")).to_be_attached()


def test_a_new_release_waits_for_an_open_game_and_then_replaces_the_old_one(board, relay):
    page = board.page
    [old] = page.evaluate(f"async () => {RELEASES}")
    digest = re.search(r"js/play/main\.(\w+)\.js", page.content())[1]
    # Every script gets a new address, and the old addresses are gone.
    relay.renamed = {digest: "b" * 12, old.rpartition("-")[2]: "c" * 12}
    other = page.context.new_page()
    other.goto("/how-to-play/")
    until(other, WAITING)
    other.reload()
    board.choose("Try a guess")
    expect(page.locator("#branch")).to_be_visible()
    assert other.evaluate(f"async () => Boolean({WAITING})")

    page.close()
    until(other, f"!{WAITING}")
    wait_for_worker(other)
    other.reload()
    until(other, f"{RELEASES}.join() === 'sudoku-release-{'c' * 12}'")
    relay.fault = "drop"
    other.goto("/")
    loaded = other.evaluate("performance.getEntriesByType('resource').map(({name}) => name).join()")
    assert "b" * 12 in loaded
    assert digest not in loaded


def test_the_site_opens_after_a_board_was_closed_while_it_saved(board, relay):
    other = board.page.context.new_page()
    relay.fault = "hang"
    board.enter(board.blanks()[0], 5)
    wait_until(lambda: any(path.endswith("/moves/") for path in relay.paths), other)
    board.page.close()
    other.wait_for_timeout(1000)
    relay.fault = None
    other.goto("/")
    expect(other.locator("html:not([data-shell])")).to_be_attached()


def test_home_notices_the_site_after_more_requests_have_hung_than_there_are_connections(
    board, relay
):
    page = board.page
    relay.fault = "hang"
    for _visit in range(4):
        page.goto("/")
        expect(page.get_by_text("You are offline")).to_be_visible()
    relay.fault = None
    expect(page.locator("html:not([data-shell])")).to_be_attached()


def test_a_board_drawn_early_takes_a_language_that_was_chosen_elsewhere(board, relay):
    page, url = board.page, board.page.url
    until(page, "Object.keys(localStorage).some((key) => key.includes(':game:'))")
    page.goto("about:blank")
    set_language(page, "zh-hans")
    relay.delay = lambda path: 0.4 if path.startswith("/play/") else 0
    page.goto(url, wait_until="commit")
    expect(page.locator("html[lang=zh-hans] [role=grid]")).to_be_visible()

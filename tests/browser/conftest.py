"""Playwright on the system's Chromium, against pytest-django's live server."""

import time
from threading import current_thread, main_thread

import pytest
from django.core.signals import request_finished, request_started
from playwright.sync_api import expect, sync_playwright

from core import pace
from games.models import Variant
from solves import offline
from tests.browser.fonts import browser_environment
from tests.browser.stoppable import StoppableServer
from tests.programs import find_program

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
TIMEOUT_MS = 15_000
REPORT_CSP_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => reportError(new Error(
  `CSP: ${event.violatedDirective} blocked ${event.blockedURI}` +
  ` at ${event.sourceFile}:${event.lineNumber}`
)));
"""

expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    """One Chromium for a module's tests.

    Playwright keeps an event loop running, beside which Django refuses to query. Both the loop
    and the switch that lifts the refusal end with the module, so other tests meet neither.
    """
    chromium = find_program("chromium")
    if not chromium:
        pytest.skip("Chromium is not installed; SUDOKU_CHROMIUM can give its path")
    environment = browser_environment(tmp_path_factory.getbasetemp() / "fonts")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        with (
            sync_playwright() as playwright,
            playwright.chromium.launch(
                executable_path=chromium, args=["--disable-quic"], env=environment
            ) as opened,
        ):
            yield opened


@pytest.fixture
def page_errors():
    """Uncaught errors and CSP violations so far. Any that are left here fail the test."""
    errors = []
    yield errors
    if errors:
        pytest.fail("The page had errors:\n" + "\n".join(errors), pytrace=False)


@pytest.fixture
def _requests_finished(live_server):
    """A request can outlive its page. Emptying the database under it deadlocks on PostgreSQL."""
    serving = set()

    def note(signal, **_details):
        if signal is request_finished:
            serving.discard(current_thread())
        elif current_thread() is not main_thread():
            serving.add(current_thread())

    for signal in (request_started, request_finished):
        signal.connect(note)
    yield
    until = time.monotonic() + TIMEOUT_MS / 1000
    while any(thread.is_alive() for thread in serving.copy()) and time.monotonic() < until:
        time.sleep(0.01)
    for signal in (request_started, request_finished):
        signal.disconnect(note)


@pytest.fixture
def set_pace(monkeypatch):
    """Moves wait only a moment, so that a test need not, until it sets a pace of its own."""

    def set_to(ms):
        for name in ("QUIET_MS", "SLOWEST_MS", "WATCHED_MS"):
            monkeypatch.setattr(pace, name, ms)

    set_to(50)
    return set_to


@pytest.fixture
def new_page(browser, live_server, page_errors, _requests_finished, set_pace):
    """Open a page with cookies of its own: on a small phone, unless a `viewport` is given."""
    contexts = []

    def open_page(**options):
        device = {} if "viewport" in options else PHONE
        defaults = {"base_url": live_server.url, "locale": "en-US", **device}
        # A test of offline play passes `service_workers="allow"`.
        defaults["service_workers"] = "block"
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.add_init_script(REPORT_CSP_VIOLATIONS)
        context.on("weberror", lambda event: page_errors.append(_describe(event.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def server(live_server, monkeypatch):
    """Its stock is small, since making games would be most of a test's time."""
    kinds = [("easy", Variant.CLASSIC), ("easy", Variant.FOUR)]
    monkeypatch.setattr(offline, "kinds_to_stock", lambda _player: kinds)
    monkeypatch.setattr(offline, "GAMES_OF_A_KIND", 2)
    running = StoppableServer(live_server)
    yield running
    running.stop()


@pytest.fixture
def offline_page(new_page, server):
    return new_page(base_url=server.url, service_workers="allow", reduced_motion="reduce")


def _describe(error):
    return error.stack or error.message

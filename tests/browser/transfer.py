"""Counts the bytes that visits to the play page take from the network."""

from dataclasses import dataclass
from typing import Any

from playwright.sync_api import Browser, Page

from tests.browser.board import Board

FIRST_VISIT_BYTES = 50_000
# Chromium fetches the tab's icon out of the page's sight, so the page fetches it too.
LOAD_ICON = """async () => {
    const icon = new Image();
    icon.src = document.querySelector("link[rel=icon]").href;
    await icon.decode();
}"""


@dataclass
class Transfer:
    """One response: `total` is its compressed body and its headers."""

    url: str
    total: int = 0
    headers: int = 0

    @property
    def body(self) -> int:
        return self.total - self.headers


def two_visits(browser: Browser, url: str, locale: str) -> tuple[list[Transfer], list[Transfer]]:
    """Start a game, then open it twice in a browser whose cache is empty at first."""
    with browser.new_context(base_url=url, locale="en-US") as starter:
        game = Board.start(starter.new_page()).page.url
        cookies = starter.storage_state()
    with browser.new_context(storage_state=cookies, locale=locale) as context:
        return _visit(context.new_page(), game), _visit(context.new_page(), game)


def _visit(page: Page, url: str) -> list[Transfer]:
    events: dict[str, dict[str, Any]] = {}

    def record(event: dict[str, Any]) -> None:
        events.setdefault(event["requestId"], {}).update(event)

    session = page.context.new_cdp_session(page)
    for name in ("requestWillBeSent", "responseReceivedExtraInfo", "loadingFinished"):
        session.on(f"Network.{name}", record)
    session.send("Network.enable")
    Board.open(page, url)
    page.evaluate(LOAD_ICON)
    page.wait_for_load_state("networkidle")
    page.close()
    # A cached file takes no bytes. A failed request has no count, and is kept to be seen.
    return [
        Transfer(
            each["request"]["url"],
            int(each.get("encodedDataLength", 0)),
            len(each.get("headersText", "")),
        )
        for each in events.values()
        if "request" in each and each.get("encodedDataLength") != 0
    ]

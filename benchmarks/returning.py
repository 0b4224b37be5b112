"""Times a returning player from opening `/` to seeing their board, over a slow network."""

import re
from argparse import ArgumentParser
from contextlib import ExitStack
from statistics import median

from playwright.sync_api import BrowserContext

from benchmarks.release import RELEASE, release_folder, with_code
from benchmarks.report import report
from tests.browser.board import Board
from tests.browser.relay import Relay, relay_to, wait_for_worker
from tests.scratch_site import chromium, running_site, scratch_environment, serving

LATENCY_SECONDS = 0.4
MAX_TIMES_THE_RELEASE = 1.2
SETTLE_MS = 2000
# Each run starts a level that has no open game, so that it is really dealt.
NEW_LEVELS = ["Medium", "Hard", "Expert", "Master"]
# The page taps and times itself, so neither side's figure holds Playwright's own delays.
PLAYER = """(selector) => {
    const look = () => {
        if (location.pathname === "/") {
            sessionStorage.openedAt ??= performance.timeOrigin;
            const target = document.querySelector(selector);
            if (target && document.readyState !== "loading" && hasLoaded) return target.click();
        } else if (document.querySelector("[role=gridcell][aria-label]")) {
            const now = performance.timeOrigin + performance.now();
            return (window.boardAfterMs = now - sessionStorage.openedAt);
        }
        requestAnimationFrame(look);
    };
    let hasLoaded = false;
    addEventListener("DOMContentLoaded", () => (hasLoaded = true));
    requestAnimationFrame(look);
}"""


def time_to_board(phone: BrowserContext, selector: str) -> float:
    """In a new tab, in milliseconds. The tap comes as soon as its target is drawn."""
    with phone.new_page() as page:
        page.add_init_script(f"({PLAYER})({selector!r})")
        page.goto("/", wait_until="commit")
        page.wait_for_url("**/play/**", wait_until="commit")
        elapsed_ms = page.wait_for_function("() => window.boardAfterMs").json_value()
        if not re.search(r"/play/\d+/$", page.url):
            raise SystemExit(f"The network works, yet the game at {page.url} is not the server's.")
        # The next run must find this one's requests over, and its game kept on the device.
        page.wait_for_timeout(SETTLE_MS)
        return float(elapsed_ms)


def first_visit(phone: BrowserContext, relay: Relay) -> str:
    """Leaves a game open and the browser's caches warm. Gives the game's address."""
    with phone.new_page() as page:
        board = Board.start(page)
        board.enter(board.blanks()[0], 5)
        board.wait_until_saved()
        wait_for_worker(page)
        page.wait_for_timeout(SETTLE_MS)
        relay.delay = lambda _path: LATENCY_SECONDS
        return f"/play/{board.attempt_id}/"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, choices=range(1, len(NEW_LEVELS) + 1), default=3)
    runs = parser.parse_args().runs
    times: dict[tuple[str, str], list[float]] = {}
    with ExitStack() as stack:
        environment, _postgres = stack.enter_context(scratch_environment(on_postgres=False))
        environment = with_code(environment, stack.enter_context(release_folder()))
        sites = {
            "release": stack.enter_context(serving(environment, "--workers", "1")),
            "ours": stack.enter_context(running_site("--workers", "1")),
        }
        browser = stack.enter_context(chromium())
        phones = {}
        for side, site in sites.items():
            relay = stack.enter_context(relay_to(site.port))
            phone = browser.new_context(base_url=relay.url, locale="en-US", has_touch=True)
            phones[side] = phone, first_visit(phone, relay)
        for level in NEW_LEVELS[:runs]:
            for side, (phone, game) in phones.items():
                taps = {"resume": f'a[href="{game}"]', "start": f"button[value={level.lower()}]"}
                for way, selector in taps.items():
                    times.setdefault((side, way), []).append(time_to_board(phone, selector))
    results = []
    for way in ("resume", "start"):
        ours, release = median(times["ours", way]), median(times["release", way])
        results.append(
            report(
                f"From / to the board, to {way} a game, {LATENCY_SECONDS * 1000:.0f} ms of latency",
                f"{ours:.0f} ms, {ours / release:.2f} times release {RELEASE}'s {release:.0f} ms",
                f"at most {MAX_TIMES_THE_RELEASE} times",
                ours / release <= MAX_TIMES_THE_RELEASE,
            )
        )
    raise SystemExit(not all(results))


if __name__ == "__main__":
    main()

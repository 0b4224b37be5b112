"""Measures the play page: the bytes of a visit, and the time from a tap to its paint."""

from argparse import ArgumentParser
from collections.abc import Iterator
from itertools import cycle, islice
from statistics import median, quantiles

from playwright.sync_api import Browser, Locator, Page

from benchmarks.report import report
from tests.browser.board import Board
from tests.browser.transfer import FIRST_VISIT_BYTES, two_visits
from tests.scratch_site import chromium, running_site

TAPS = 200
SLOWDOWN = 4
TARGET_MS = 50
BETWEEN_TAPS_MS = 100
# The Event Timing API times an input up to the frame that shows it, rounded to 8 ms.
# It is silent about anything quicker than this.
QUICKEST_MS = 16
WATCH_TAPS = """durationThreshold => {
    window.taps = {clicks: 0, durations: {}};
    addEventListener("click", () => taps.clicks++, true);
    new PerformanceObserver(list => {
        for (const {interactionId: id, duration} of list.getEntries()) {
            if (id) taps.durations[id] = Math.max(taps.durations[id] ?? 0, duration);
        }
    }).observe({type: "event", durationThreshold});
}"""
TRIVIAL_PAGE = """<meta name="viewport" content="width=device-width">
<button onclick="this.textContent++" style="width: 60px; height: 60px">0</button>"""


def check_bytes(browser: Browser, url: str, locale: str) -> Iterator[bool]:
    first, second = two_visits(browser, url, locale)
    bodies, total = sum(each.body for each in first), sum(each.total for each in first)
    figure = f"{total:,} bytes with headers, {bodies:,} without, in {len(first)} responses"
    target = f"at most {FIRST_VISIT_BYTES:,} without headers"
    yield report(f"First visit, {locale}", figure, target, bodies <= FIRST_VISIT_BYTES)
    foreign = sum(not each.url.startswith(f"{url}/") for each in first)
    yield report("Requests to other hosts", str(foreign), "0", not foreign)
    static = sum("/static/" in each.url for each in second)
    figure = f"{static} static files, {sum(each.total for each in second):,} bytes in all"
    yield report(f"Second visit, {locale}", figure, "no static file", not static)


def time_taps(page: Page, targets: list[Locator]) -> list[float]:
    """Touch the targets in turn. A tap's time is that of its slowest event."""
    boxes = [box for target in targets if (box := target.bounding_box())]
    page.evaluate(WATCH_TAPS, QUICKEST_MS)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    for box in islice(cycle(boxes), TAPS):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(BETWEEN_TAPS_MS)
    page.wait_for_timeout(500)
    taps = page.evaluate("taps")
    if taps["clicks"] != TAPS:
        raise SystemExit(f"Only {taps['clicks']} of {TAPS} taps arrived.")
    slow = list(taps["durations"].values())
    return slow + [QUICKEST_MS] * (TAPS - len(slow))


def time_board(page: Page) -> list[float]:
    """On a board full of notes: choose a cell, enter a digit, undo it, and so on."""
    board = Board.start(page, "Hard")
    board.press("Menu")
    board.press("Fill in all candidates")
    board.wait_until_saved()
    targets = []
    for cell in board.blanks():
        targets += [board.cell(cell), board.key(board.notes(cell)[0]), page.locator("#undo")]
    before = board.read()
    times = time_taps(page, targets)
    # The last two taps chose a cell and entered a digit.
    if sum(old != new for old, new in zip(before, board.read(), strict=True)) != 1:
        raise SystemExit("The taps did not make the moves that were meant.")
    return times


def time_trivial_page(page: Page) -> list[float]:
    page.set_content(TRIVIAL_PAGE)
    return time_taps(page, [page.locator("button")])


def check_taps(browser: Browser, url: str) -> bool:
    results = []
    for measure in (time_trivial_page, time_board):
        with browser.new_context(
            base_url=url,
            locale="en-US",
            viewport={"width": 390, "height": 844},
            device_scale_factor=2,
            has_touch=True,
            is_mobile=True,
        ) as phone:
            times = measure(phone.new_page())
        results.append((quantiles(times, n=20, method="inclusive")[-1], median(times)))
    (baseline, _), (slowest, middle) = results
    figure = (
        f"{slowest:.0f} ms (median {middle:.0f}), "
        f"{slowest / baseline:.1f} times a one-button page's {baseline:.0f} ms"
    )
    name = f"Tap to paint, 95th percentile of {TAPS}, CPU slowed {SLOWDOWN}x"
    return report(name, figure, f"under {TARGET_MS} ms", slowest < TARGET_MS)


def main() -> None:
    ArgumentParser(description=__doc__).parse_args()
    with running_site("--workers", "1") as site, chromium() as browser:
        results = [
            *check_bytes(browser, site.url, "en-US"),
            *check_bytes(browser, site.url, "zh-CN"),
            check_taps(browser, site.url),
        ]
    raise SystemExit(not all(results))


if __name__ == "__main__":
    main()

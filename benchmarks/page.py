"""Measures the play page: the bytes of a visit, and the time from a tap to its paint."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle, islice
from statistics import median, quantiles

from playwright.sync_api import Browser, Locator, Page

from benchmarks.release import RELEASE, release_folder, with_code
from benchmarks.report import report
from tests.browser.board import Board
from tests.browser.transfer import FIRST_VISIT_BYTES, two_visits
from tests.scratch_site import chromium, running_site, scratch_environment, serving

RUNS = 5
# Two more than a multiple of three, so that the last tap enters a digit.
TAPS = 62
SLOWDOWN = 4
# No slower, give or take one of the 8 ms steps in which Chromium reports.
MAX_TIMES_THE_RELEASE = 1.15
BETWEEN_TAPS_MS = 80
# The Event Timing API times an input up to the frame that shows it, rounded to 8 ms.
# It is silent about anything quicker than this.
QUICKEST_MS = 16
WATCH_TAPS = """durationThreshold => {
    window.taps = {count: 0, durations: {}};
    addEventListener("pointerup", () => taps.count++, true);
    new PerformanceObserver(list => {
        for (const {interactionId: id, duration} of list.getEntries()) {
            if (id) taps.durations[id] = Math.max(taps.durations[id] ?? 0, duration);
        }
    }).observe({type: "event", durationThreshold});
}"""
TRIVIAL_PAGE = """<meta name="viewport" content="width=device-width">
<button onclick="this.textContent++" style="width: 60px; height: 60px">0</button>"""


@dataclass
class Run:
    """One page's taps: the 95th percentile to the paint, and the main thread's mean CPU time."""

    paint_ms: float
    cpu_ms: float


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


def time_taps(page: Page, targets: list[Locator]) -> Run:
    """Touch the targets in turn. A tap's time is that of its slowest event."""
    boxes = [box for target in targets if (box := target.bounding_box())]
    page.evaluate(WATCH_TAPS, QUICKEST_MS)
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_ms() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

    cpu_before = cpu_ms()
    for box in islice(cycle(boxes), TAPS):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(BETWEEN_TAPS_MS)
    page.wait_for_timeout(300)
    cpu_per_tap = (cpu_ms() - cpu_before) / TAPS
    taps = page.evaluate("taps")
    if taps["count"] != TAPS:
        raise SystemExit(f"Only {taps['count']} of {TAPS} taps arrived.")
    slow = list(taps["durations"].values())
    times = slow + [QUICKEST_MS] * (TAPS - len(slow))
    return Run(quantiles(times, n=20, method="inclusive")[-1], cpu_per_tap)


def time_board(page: Page) -> Run:
    """On a board full of notes: choose a cell, enter a digit, undo it, and so on."""
    board = Board.start(page, "Hard")
    board.press("Menu")
    # The release has other words on this button.
    board.tap(board.dialog.locator("[value=candidates]"))
    board.wait_until_saved()
    targets = []
    for cell in board.blanks()[: TAPS // 3 + 1]:
        targets += [board.cell(cell), board.key(board.notes(cell)[0]), page.locator("#undo")]
    before = board.read()
    run = time_taps(page, targets)
    # The last two taps chose a cell and entered a digit.
    if sum(old != new for old, new in zip(before, board.read(), strict=True)) != 1:
        raise SystemExit("The taps did not make the moves that were meant.")
    return run


def time_trivial_page(page: Page) -> Run:
    page.set_content(TRIVIAL_PAGE)
    return time_taps(page, [page.locator("button")])


def on_a_phone(browser: Browser, url: str, measure: Callable[[Page], Run]) -> Run:
    with browser.new_context(
        base_url=url,
        locale="en-US",
        viewport={"width": 390, "height": 844},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
    ) as phone:
        return measure(phone.new_page())


def check_taps(browser: Browser, url: str, release_url: str, runs: int) -> bool:
    release = f"Release {RELEASE}"
    sides = {
        "One button": (url, time_trivial_page),
        release: (release_url, time_board),
        "This code": (url, time_board),
    }
    results: dict[str, list[Run]] = {name: [] for name in sides}
    for number in range(runs):
        # The order turns round, so that a machine that grows busier favours neither board.
        for name in reversed(sides) if number % 2 else sides:
            results[name].append(on_a_phone(browser, *sides[name]))
    paint_ms = {name: median(run.paint_ms for run in results[name]) for name in sides}
    for name, own_runs in results.items():
        each = ", ".join(f"{run.paint_ms:.0f}" for run in own_runs)
        cpu_ms = median(run.cpu_ms for run in own_runs)
        print(f"{name}: {each} ms to the paint; {cpu_ms:.1f} ms of slowed CPU a tap")
    ours = paint_ms["This code"]
    ratio = ours / paint_ms[release]
    return report(
        f"Tap to paint, 95th percentile of {TAPS}, CPU slowed {SLOWDOWN}x, median of {runs} runs",
        f"{ours:.0f} ms, {ratio:.2f} times release {RELEASE}'s "
        f"and {ours / paint_ms['One button']:.1f} times a one-button page's",
        f"at most {MAX_TIMES_THE_RELEASE} times the release's",
        ratio <= MAX_TIMES_THE_RELEASE,
    )


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, choices=range(1, 21), default=RUNS, metavar="1..20")
    runs = parser.parse_args().runs
    with ExitStack() as stack:
        site = stack.enter_context(running_site("--workers", "1"))
        environment, _postgres = stack.enter_context(scratch_environment(on_postgres=False))
        environment = with_code(environment, stack.enter_context(release_folder()))
        release = stack.enter_context(serving(environment, "--workers", "1"))
        browser = stack.enter_context(chromium())
        results = [
            *check_bytes(browser, site.url, "en-US"),
            *check_bytes(browser, site.url, "zh-CN"),
            check_taps(browser, site.url, release.url, runs),
        ]
    raise SystemExit(not all(results))


if __name__ == "__main__":
    main()

"""For tests of what a tap does, and when."""

from datetime import UTC, datetime, timedelta

WATCH_CELLS = """() => {
    const cells = [...document.querySelectorAll("[role=gridcell]")];
    window.written = new Set();
    const note = (records) => records.forEach(({ target }) => written.add(cells.indexOf(target)));
    const changes = { subtree: true, childList: true, attributes: true };
    new MutationObserver(note).observe(document.querySelector("[role=grid]"), changes);
}"""


def stop_time(page):
    page.clock.pause_at(
        datetime.fromtimestamp(page.evaluate("Date.now()") / 1000, UTC) + timedelta(seconds=2)
    )

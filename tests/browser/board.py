"""The play page, driven as a player drives it."""

import re

from playwright.sync_api import expect

READ_CELLS = """cells => cells.map(cell => ({
    digit: cell.matches(".noted") ? "0" : cell.textContent || "0",
    notes: cell.matches(".noted") ? cell.textContent.match(/[1-9]/g).map(Number) : [],
}))"""
# A dialog tells of its closing in a real frame, for which a test's fake clock would not wait.
AFTER_PAINT = """async () => {
    await new Promise(done => new ResizeObserver(done).observe(document.documentElement));
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
}"""


class Board:
    def __init__(self, page):
        self.page = page
        self.cells = page.locator("[role=gridcell]")
        self.status = page.locator("#status")
        self.dialog = page.get_by_role("dialog")
        self.wait_until_ready()
        self._touch = page.evaluate("navigator.maxTouchPoints > 0")

    @classmethod
    def start(cls, page, level="Easy"):
        page.goto("/")
        page.get_by_role("button", name=re.compile(f"^{level}")).first.click()
        return cls(page)

    @classmethod
    def open(cls, page, url):
        page.goto(url)
        return cls(page)

    @property
    def attempt_id(self):
        return self.page.url.rstrip("/").rpartition("/")[2]

    def wait_until_ready(self):
        expect(self.cells.last).to_have_attribute("aria-label", re.compile("."))

    def reload(self):
        self.page.reload(wait_until="networkidle")  # A reloaded page asks for the game again.
        self.wait_until_ready()

    def cell(self, cell):
        return self.cells.nth(cell)

    def key(self, digit):
        return self.page.locator(f"[data-digit='{digit}']")

    def tap(self, target):
        if self._touch:
            target.tap()
        else:
            target.click()

    def tap_cell(self, cell):
        self.tap(self.cell(cell))

    def press(self, name):
        """Tap the button of this name, in the open dialog if there is one."""
        within = self.page.locator("dialog[open], body:not(:has(dialog[open]))")
        self.tap(within.get_by_role("button", name=name, exact=True))

    def choose(self, item):
        self.press("Menu")
        if not self.dialog.get_by_role("button", name=item, exact=True).count():
            self.tap(self.dialog.get_by_text("More", exact=True))
        self.press(item)

    def enter(self, cell, digit):
        self.tap_cell(cell)
        self.tap(self.key(digit))

    def note(self, cell, *digits):
        self.tap_cell(cell)
        self.press("Notes")
        for digit in digits:
            self.tap(self.key(digit))
        self.press("Notes")

    def read(self):
        """The 81 digits on show, with 0 for a blank."""
        return "".join(cell["digit"] for cell in self.cells.evaluate_all(READ_CELLS))

    def notes(self, cell):
        return self.cells.evaluate_all(READ_CELLS)[cell]["notes"]

    def blanks(self):
        return [cell for cell, digit in enumerate(self.read()) if digit == "0"]

    def seconds(self):
        parts = self.page.get_by_role("timer").inner_text().split(":")
        return sum(int(part) * 60**place for place, part in enumerate(reversed(parts)))

    def fill(self, answer, cells):
        for cell in cells:
            self.enter(cell, answer[cell])

    def type_in(self, answer, cells):
        """Like `fill`, but by keyboard, which is several times quicker."""
        for cell in cells:
            self.cell(cell).focus()
            self.page.keyboard.press(answer[cell])

    def solve(self, answer):
        """Tap in every missing digit and wait for the finish screen."""
        self.fill(answer, self.blanks())
        self.wait_for_result()

    def wait_for_result(self):
        self.page.wait_for_url("**/result/*/")

    def wait_until_saved(self):
        """Unsent moves are kept in local storage until the server has them."""
        self.page.evaluate(AFTER_PAINT)  # A move is stored only then.
        for _ in range(300):
            if not self.page.evaluate("() => Object.keys(localStorage).join().includes(':tab:')"):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError("The moves were never saved")

    def set_hidden(self, hidden):
        """Headless Chromium never hides a tab, so say that it did."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

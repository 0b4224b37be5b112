"""The page at /own/, driven as a player drives it."""

from playwright.sync_api import expect

from tests.browser.board import Board


class OwnPage(Board):
    """Its board and keys are the game's, so `read`, `cell` and `enter(cell, digit)` work here."""

    @classmethod
    def open(cls, page, url="/own/"):
        return super().open(page, url)

    def choose_file(self, data):
        file = {"name": "photo.jpg", "mimeType": "image/jpeg", "buffer": data}
        self.page.locator("input[type=file]").set_input_files(file)

    def choose_picture(self, data):
        """Waits for the reading."""
        self.choose_file(data)
        expect(self.page.locator("#picture")).to_be_visible()

    def marked(self, mark="doubtful"):
        classes = self.cells.evaluate_all("cells => cells.map(cell => [...cell.classList])")
        return [cell for cell, names in enumerate(classes) if mark in names]

    def selected(self):
        return self.cells.evaluate_all("all => all.findIndex(one => one.ariaSelected == 'true')")

    def submit(self):
        self.tap(self.page.locator("#own .primary"))

    def use(self):
        """Presses "Use this puzzle", and waits for the puzzle's own page."""
        self.submit()
        self.page.wait_for_url(lambda url: not url.partition("?")[0].endswith("/own/"))

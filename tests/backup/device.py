"""What a browser keeps for offline play, taken from a real one."""

from tests.browser.board import Board
from tests.browser.offline import first_board
from tests.scratch_site import chromium, running_site


def kept_by_a_browser():
    """Its `localStorage`, after a move in an online game and one in a game from the stock."""
    with running_site("--workers", "1") as site, chromium() as browser:
        context = browser.new_context(base_url=site.url, has_touch=True, bypass_csp=True)
        page = context.new_page()
        board = first_board(page)
        board.enter(board.blanks()[0], 1)
        board.wait_until_saved()
        site.stop()
        board = Board.start(page, "Medium")
        board.enter(board.blanks()[0], 2)
        page.goto("/")
        return page.evaluate("({ ...localStorage })")

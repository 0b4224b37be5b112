from tests.browser.audit import audit
from tests.browser.board import Board
from tests.site.test_own_puzzle import PUZZLE


def test_a_puzzle_is_typed_in_graded_and_played(page):
    audit(page, "/own/")
    page.get_by_label("Row 1, column 1").click()
    page.keyboard.type(PUZZLE)
    page.get_by_role("button", name="Grade it").click()
    page.wait_for_url("**/own/*/")
    audit(page, page.url)
    page.get_by_role("button", name="Start").click()
    assert Board(page).read() == PUZZLE

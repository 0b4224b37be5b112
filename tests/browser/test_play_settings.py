from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.playing import second_device

PREFERENCES = "**/me/preferences/"


def change(board, *labels):
    board.choose("Settings")
    for label in labels:
        board.dialog.get_by_label(label, exact=True).click()
    board.press("Close")


def test_a_setting_applies_at_once_and_outlasts_a_bad_network(page, new_page):
    board = Board.start(page)
    page.route(PREFERENCES, lambda route: route.abort())
    change(board, "Dark", "Show the clock")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    board.reload()
    expect(page.locator("#clock")).to_be_hidden()
    with page.expect_response(PREFERENCES):
        page.unroute(PREFERENCES)
    other = second_device(board, new_page).page
    expect(other.locator("html")).to_have_css("color-scheme", "dark")
    expect(other.locator("#clock")).to_be_hidden()


def test_each_highlight_turns_off_by_itself(page):
    board = Board.start(page)
    puzzle, blanks = board.read(), board.blanks()
    given = next(cell for cell in range(81) if puzzle[cell] != "0" and cell % 9 == blanks[0] % 9)
    board.note(blanks[-1], puzzle[given])
    board.enter(blanks[0], puzzle[given])
    marks = {
        "Row, column and box": ".peer",
        "Equal digits": ".same",
        "Equal notes": ".lit",
        "Clashes": ".clash",
    }
    for label, selector in marks.items():
        assert page.locator(selector).count()
        change(board, label)
        expect(page.locator(selector)).to_have_count(0)


def test_the_keypad_changes_side_in_landscape(new_page):
    board = Board.start(new_page(viewport={"width": 568, "height": 320}))
    assert board.key(1).bounding_box()["x"] > board.cell(8).bounding_box()["x"]
    change(board, "Left")
    assert board.key(3).bounding_box()["x"] < board.cell(0).bounding_box()["x"]
    assert board.page.evaluate("document.documentElement.scrollWidth") == 568

"""What a tap does at once, and what it leaves until after the paint."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.taps import WATCH_CELLS


@pytest.fixture
def board(page):
    return Board.start(page)


def test_a_note_and_its_save_write_to_no_other_cell(board, page):
    cell = board.blanks()[1]
    board.tap_cell(cell)
    board.press("Notes")
    board.wait_until_saved()
    page.evaluate(WATCH_CELLS)
    board.tap(board.key(4))
    board.wait_until_saved()
    assert page.evaluate("[...written]") == [cell]


def test_a_move_outlasts_a_page_that_is_left_before_its_next_frame(board, page):
    cell, url = board.blanks()[0], page.url
    page.route("**/moves/", lambda route: route.abort())
    board.wait_until_saved()
    page.evaluate("() => { window.requestAnimationFrame = () => 0 }")
    page.keyboard.press("5")
    assert ":tab:" not in page.evaluate("Object.keys(localStorage).join()")
    page.goto("/")
    assert Board.open(page, url).read()[cell] == "5"


@pytest.mark.parametrize("way", ["finger", "mouse", "keyboard", "screen reader"])
def test_a_key_acts_once_however_it_is_pressed(board, page, way):
    cell, key = board.blanks()[0], board.key(7)
    board.press("Notes")
    press = {
        "finger": key.tap,
        "mouse": key.click,
        "keyboard": lambda: key.press("Enter"),
        "screen reader": lambda: key.dispatch_event("click"),
    }[way]
    press()
    assert board.notes(cell) == [7]
    expect(page.locator("#announcer")).to_contain_text("notes 7")
    press()
    assert board.notes(cell) == []

"""Gestures go through Chromium's own touch handling, as a finger's do."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.playing import saved
from tests.browser.settings import switch


class Finger:
    def __init__(self, page):
        self.page = page
        self.session = page.context.new_cdp_session(page)

    def send(self, kind, *points):
        self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def hold(self, target):
        self.send("touchStart", middle(target))
        self.page.wait_for_timeout(600)
        self.send("touchEnd")

    def drag(self, start, end):
        self.send("touchStart", start)
        self.send("touchMove", end)
        self.send("touchEnd")

    def double_tap(self, target):
        self.session.send("Input.synthesizeTapGesture", middle(target) | {"tapCount": 2})

    def spread(self):
        for step in range(8):
            points = [{"x": 160 + side * (20 + step * 12), "y": 200} for side in (-1, 1)]
            self.send("touchMove" if step else "touchStart", *points)
        self.send("touchEnd")


def middle(target):
    box = target.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


@pytest.fixture
def board(page):
    return Board.start(page)


@pytest.fixture
def finger(board):
    return Finger(board.page)


def test_a_key_counts_while_the_other_thumb_is_still_on_its_cell(board, finger):
    cell = board.blanks()[1]
    thumbs = [middle(board.cell(cell)) | {"id": 0}, middle(board.key(8)) | {"id": 1}]
    finger.send("touchStart", thumbs[0])
    finger.send("touchStart", *thumbs)
    finger.send("touchEnd")
    expect(board.cell(cell)).to_have_text("8")


def test_a_long_press_on_a_key_makes_a_note_and_no_digit(board, finger):
    cell = board.blanks()[1]
    board.tap_cell(cell)
    finger.hold(board.key(7))
    assert board.notes(cell) == [7]
    board.tap(board.key(3))
    assert board.read()[cell] == "3"


@pytest.mark.parametrize("digit_first", [False, True])
def test_a_drag_notes_every_empty_cell_on_its_way_as_one_move(board, finger, digit_first):
    blanks = board.blanks()
    start = 9 * max(range(9), key=lambda row: sum(cell // 9 == row for cell in blanks))
    if digit_first:
        switch(board, "digit_first")
        board.tap(board.key(4))
    finger.drag(middle(board.cell(start)), middle(board.cell(start + 8)))
    expect(board.page.locator("[aria-selected=true]")).to_have_count(9)
    if not digit_first:
        expect(board.status).to_contain_text("Pick a digit")
        board.key(4).click()
        assert board.page.locator("#message").text_content() == ""
    board.wait_until_saved()
    attempt = saved(board)
    noted = [cell for cell in range(81) if attempt["notes"][cell] == [4]]
    assert noted == [cell for cell in blanks if start <= cell < start + 9]
    assert len(attempt["moves"]) == 1


def test_a_drag_along_an_edge_or_a_diagonal_takes_just_its_own_cells(board, finger):
    for first, last, lower, cells in [(9, 13, 15, range(9, 14)), (0, 40, 2, range(0, 41, 10))]:
        ends = [middle(board.cell(cell)) for cell in (first, last)]
        finger.drag(*(end | {"y": end["y"] + lower} for end in ends))
        expect(board.cell(last)).to_have_attribute("aria-selected", "true")
        selected = board.cells.evaluate_all("all => all.map(cell => cell.ariaSelected == 'true')")
        assert [cell for cell in range(81) if selected[cell]] == list(cells)


def test_a_thumb_that_rolls_over_a_border_selects_one_cell(board, finger):
    start = middle(board.cell(40))
    finger.drag(start | {"x": start["x"] + 14}, start | {"x": start["x"] + 24})
    expect(board.page.locator("[aria-selected=true]")).to_have_count(1)


def test_digit_first_places_removes_notes_and_erases(board, finger):
    puzzle, (first, second, third) = board.read(), board.blanks()[:3]
    switch(board, "digit_first")
    board.tap(board.key(5))
    expect(board.key(5)).to_have_attribute("aria-pressed", "true")
    assert board.read() == puzzle
    for cell in (first, second, first):
        board.tap_cell(cell)
    finger.hold(board.cell(third))
    assert (board.read()[first], board.read()[second], board.notes(third)) == ("0", "5", [5])
    board.press("Erase")
    board.tap_cell(second)
    assert board.read() == puzzle
    board.press("Digit first")
    board.enter(first, 2)
    assert board.read()[first] == "2"


def test_a_double_tap_does_not_zoom_but_a_pinch_does(board, finger, page):
    for target in (board.cell(40), board.key(1)):
        finger.double_tap(target)
    page.wait_for_timeout(400)
    assert page.evaluate("visualViewport.scale") == 1
    finger.spread()
    assert page.evaluate("visualViewport.scale") > 1

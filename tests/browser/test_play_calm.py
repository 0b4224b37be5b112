"""What a new player's board leaves out, the expert tools that bring it back, and its cheers."""

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.fit import require_fit
from tests.browser.playing import answer_of, second_device
from tests.browser.settings import switch

PLAIN = ["Home", "Pause", "Menu", "Undo", "Erase", "Notes", "Hint"]
CONTROLS = """() => [...document.querySelectorAll("a, button:not([data-digit]), input, summary")]
    .filter(node => node.checkVisibility())
    .map(node => node.ariaLabel ?? node.textContent.trim())"""
WATCH_CHEERS = """() => {
    const cells = [...document.querySelectorAll("[role=gridcell]")];
    const { animate } = Element.prototype;
    window.cheered = [];
    Element.prototype.animate = function (...options) {
        cheered.push(cells.indexOf(this));
        return animate.apply(this, options);
    };
}"""


def test_a_new_player_sees_seven_controls_until_they_ask_for_expert_tools(page, new_page):
    board = Board.start(page)
    for size in [(1366, 768), (568, 320), (320, 453), (320, 568), (390, 844)]:
        require_fit(page, [size])
        assert page.evaluate(CONTROLS) == PLAIN
    board.press("Menu")
    with page.expect_response("**/me/preferences/"):
        board.dialog.get_by_role("checkbox", name="Expert tools").check()
    board.press("Back to the game")
    other = second_device(board, new_page).page
    other.set_viewport_size({"width": 390, "height": 844})
    for each in (page, other):
        for name in ["Redo", "Corner", "Colour", "Branch", "Check", "Digit first"]:
            expect(each.get_by_role("button", name=name, exact=True)).to_be_visible()


@pytest.mark.parametrize("setting", [None, "digit_first", "marks"])
def test_a_small_phone_has_room_for_every_finger(page, setting):
    board = Board.start(page)
    if setting:
        switch(board, setting)
        last = "Colour" if setting == "marks" else "Digit first"
        expect(page.get_by_role("button", name=last)).to_be_visible()
    board.reload()
    require_fit(page, [(320, 568)])
    assert board.cell(40).bounding_box()["width"] >= 34
    boxes = [button.bounding_box() for button in page.get_by_role("button").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44


def test_keyboard_help_shows_with_a_mouse_or_after_a_key(page, new_page):
    desktop = new_page(viewport={"width": 1200, "height": 720})
    for each, has_mouse in [(page, False), (desktop, True)]:
        board = Board.start(each)
        board.press("Menu")
        board.tap(board.dialog.get_by_text("More", exact=True))
        keys = each.get_by_role("button", name="Keyboard shortcuts")
        expect(keys).to_be_visible(visible=has_mouse)
        each.keyboard.press("Tab")
        expect(keys).to_be_visible()


def row_with_most_blanks(board):
    blanks = board.blanks()
    rows = [[cell for cell in blanks if cell // 9 == row] for row in range(9)]
    return max(rows, key=len)


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_completed_row_and_a_solved_grid_are_cheered_unless_motion_is_reduced(new_page, motion):
    page = new_page(reduced_motion=motion)
    board = Board.start(page)
    answer, (*others, last) = answer_of(board), row_with_most_blanks(board)
    row = set(range(last - last % 9, last - last % 9 + 9))
    board.type_in(answer, others)
    page.evaluate(WATCH_CHEERS)
    board.type_in(answer[others[0]] * 81, [last])
    assert page.evaluate("cheered") == []
    board.type_in(answer, [last])
    assert (row <= set(page.evaluate("cheered"))) == (motion != "reduce")

    *others, last = board.blanks()
    board.type_in(answer, others)
    page.route("**/finish/", lambda route: route.abort())
    page.evaluate("cheered = []")
    board.type_in(answer, [last])
    assert len(page.evaluate("cheered")) == (0 if motion == "reduce" else 81)

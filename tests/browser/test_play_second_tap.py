"""The page's timers stand still here, so a slow machine cannot part a double tap's two halves."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.playing import answer_of, saved
from tests.browser.settings import switch
from tests.browser.taps import stop_time


@pytest.fixture
def board(page):
    page.clock.install()
    return Board.start(page)


def tap_middle(page, target):
    """Without Playwright's wait for the target to be free, as a finger does."""
    box = target.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    return spot


def double_tap(page, name, appears):
    """The second tap comes 120 ms later and a little to the side, once `appears` is there."""
    button = page.get_by_role("button", name=name, exact=True)
    expect(button).to_be_visible()
    stop_time(page)
    x, y = tap_middle(page, button)
    expect(appears).to_be_visible()
    page.clock.run_for(120)
    page.touchscreen.tap(x + 9, y - 6)
    page.clock.resume()


def test_a_double_tap_takes_a_hint_one_stage_on_and_then_makes_only_its_move(board, page):
    blanks = board.blanks()
    board.press("Hint")
    double_tap(page, "Use help", page.locator("#hint"))
    for name, following in [("Show why", "Show the move"), ("Show the move", "Make the move")]:
        double_tap(page, name, page.get_by_role("button", name=following))
    double_tap(page, "Make the move", board.key(1))
    board.wait_until_saved()
    (cell,) = set(blanks) - set(board.blanks())
    assert (board.read()[cell], len(saved(board)["moves"])) == (answer_of(board)[cell], 1)


def test_menus_dialogs_and_the_pause_pass_no_tap_on(board, page):
    switch(board, "digit_first")
    board.tap(board.key(5))
    page.evaluate("window.presses = []")
    page.evaluate(
        """addEventListener("click", ({target}) => presses.push(
            target.closest("button, a, label, [role=gridcell]")?.textContent.trim()), true)"""
    )
    board.press("Menu")
    board.tap(board.dialog.get_by_text("More", exact=True))
    page.get_by_role("button", name="Give up").scroll_into_view_if_needed()
    double_tap(page, "Give up", page.get_by_role("heading", name="Give up this game?"))
    double_tap(page, "Keep playing", page.locator("body:not(:has(dialog[open]))"))
    board.press("Pause")
    board.press("Pause")
    double_tap(page, "Resume", board.cell(40))
    assert page.evaluate("presses") == ["", None, "Give up", "Keep playing", "", "Pause", "Resume"]


def test_fast_deliberate_taps_all_count(board, page):
    first, second = board.blanks()[:2]
    board.press("Menu")
    stop_time(page)
    back = page.get_by_role("button", name="Back to the game")
    for target in [back, board.cell(first), board.key(1), board.cell(second), board.key(2)]:
        tap_middle(page, target)
    for target in [board.key(3), board.key(4), *[page.get_by_role("button", name="Undo")] * 2]:
        tap_middle(page, target)
    assert (board.read()[first], board.read()[second]) == ("1", "2")


def test_the_result_comes_only_once_a_double_tap_is_over(board, page):
    page.emulate_media(reduced_motion="reduce")
    answer, (*others, last) = answer_of(board), board.blanks()
    board.type_in(answer, others)
    board.tap_cell(last)
    stop_time(page)
    with page.expect_response("**/finish/"):
        tap_middle(page, board.key(answer[last]))
        page.clock.run_for(120)
    page.wait_for_load_state("networkidle")
    assert saved(board)["status"] == "solved"
    expect(page).to_have_url(re.compile("/play/"))
    page.clock.resume()
    board.wait_for_result()


def test_the_second_tap_on_a_level_does_not_reach_the_board(page):
    page.clock.install()
    page.goto("/")
    stop_time(page)
    x, y = tap_middle(page, page.get_by_role("button", name="Easy").first)
    page.wait_for_url("**/play/*/")
    page.evaluate("addEventListener('pointerdown', ({target}) => window.tapped = target, true)")
    reached_the_game = "Boolean(tapped.closest('#play'))"
    page.touchscreen.tap(x + 9, y - 6)
    assert not page.evaluate(reached_the_game)
    page.clock.run_for(500)
    page.touchscreen.tap(x + 9, y - 6)
    assert page.evaluate(reached_the_game)

"""The menu's new game and copying, the common tools, sizes and labels."""

import pytest
from playwright.sync_api import expect

from solves.models import Attempt
from tests.browser.board import Board
from tests.browser.fit import require_fit
from tests.browser.playing import attempt_of
from tests.browser.settings import change, switch

NO_CLIPBOARD = "delete Navigator.prototype.clipboard"


def test_a_new_game_waits_for_the_network_and_saves_the_old_one_first(page):
    board = Board.start(page)
    first, cell = attempt_of(board), board.blanks()[0]
    page.route("**/api/**", lambda route: route.abort())
    board.enter(cell, 5)
    board.choose("New game: Easy")
    expect(board.status).to_contain_text("A new game needs a connection")
    page.unroute("**/api/**")
    board.press("Menu")
    with page.expect_navigation():
        page.get_by_role("button", name="New game: Easy").evaluate(
            "button => { button.click(); button.click(); }"
        )
    second = attempt_of(Board(page))
    first.refresh_from_db()
    assert (first.is_open, first.board[cell], second.level_id) == (True, "5", "easy")
    assert set(Attempt.objects.all()) == {first, second}
    assert first.game != second.game


@pytest.mark.parametrize("plain_http", [False, True])
def test_the_copied_position_can_be_pasted_as_ones_own_puzzle(new_page, plain_http):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    if plain_http:
        page.add_init_script(NO_CLIPBOARD)
    board = Board.start(page)
    cell = board.blanks()[0]
    board.enter(cell, attempt_of(board).game.answer[cell])
    position = board.read()
    board.choose("Copy the board")
    expect(board.status).to_contain_text("The board is copied.")
    expect(board.dialog).to_be_hidden()
    page.goto("/own/")
    field = page.locator("textarea")
    field.press("Control+v")
    expect(field).to_have_value(position.replace("0", "."))


def test_where_copying_is_refused_the_position_is_shown(page):
    page.add_init_script(f"{NO_CLIPBOARD}; document.execCommand = () => false")
    board = Board.start(page)
    board.choose("Copy the board")
    expect(board.dialog.get_by_role("textbox")).to_have_value(board.read().replace("0", "."))


def test_common_tools_are_in_sight_only_where_there_is_room(page):
    board = Board.start(page)
    switch(board, "marks")
    tools = page.get_by_role("group", name="Common tools")
    expect(tools).to_be_hidden()
    for size in [(320, 700), (395, 760), (390, 844), (768, 1024), (680, 560), (1366, 650)]:
        require_fit(page, [size])
        expect(tools).to_be_visible()
    board.press("Fill notes")
    assert all(board.notes(cell) for cell in board.blanks()[:3])


def font_size(cell):
    return cell.evaluate("cell => parseFloat(getComputedStyle(cell).fontSize)")


def test_digits_and_notes_each_have_a_size_that_outlasts_a_reload(page):
    board = Board.start(page)
    blank, given = board.blanks()[0], board.read().index(max(board.read()))
    board.note(blank, 5)
    digit, note = font_size(board.cell(given)), font_size(board.cell(blank))
    board.choose("Settings")
    page.get_by_role("group", name="Size of digits").get_by_label("Small").check()
    assert font_size(board.cell(blank)) == pytest.approx(note, abs=0.1)
    page.get_by_role("group", name="Size of notes").get_by_label("Large").check()
    board.reload()
    assert font_size(board.cell(given)) < 0.9 * digit
    assert font_size(board.cell(blank)) > 1.1 * note


def test_labels_leave_a_small_phone_its_cells_and_go_when_turned_off(page):
    board = Board.start(page)
    label = page.locator("#board").get_by_text("C9")
    change(board, "Label the rows and columns")
    expect(label).to_be_in_viewport(ratio=1)
    board.reload()
    expect(label).to_be_in_viewport(ratio=1)
    require_fit(page, [(320, 568)])
    assert board.cell(40).bounding_box()["width"] >= 34
    clock = page.get_by_role("timer").bounding_box()
    assert label.bounding_box()["y"] >= clock["y"] + clock["height"]
    change(board, "Label the rows and columns")
    expect(label).to_have_count(0)


def test_a_setting_saved_while_the_page_reloads_is_on_show(page):
    board = Board.start(page)
    held = []

    def hold(route):
        held.append(route)

    page.route("**/me/preferences/", hold, times=1)
    board.choose("Settings")
    with page.expect_request("**/me/preferences/"):
        page.get_by_role("group", name="Size of notes").get_by_label("Large").check()
    witness = page.context.new_page()
    witness.goto("/robots.txt")

    def draw_before_the_save_and_arrive_after_it(route):
        drawn = route.fetch()
        held[0].fulfill(response=held[0].fetch())
        witness.wait_for_function("() => !localStorage['sudoku:1:preferences']", polling=50)
        route.fulfill(response=drawn)

    page.route(page.url, draw_before_the_save_and_arrive_after_it)
    board.reload()
    expect(page.locator("#play")).to_have_attribute("data-note-size", "large")

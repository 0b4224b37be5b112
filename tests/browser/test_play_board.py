import re

import pytest
from playwright.sync_api import expect

from games.engine.grid import PEERS
from tests.browser.board import Board
from tests.browser.playing import answer_of, saved
from tests.browser.settings import switch

SIZES = [(320, 568), (568, 320), (390, 844), (768, 1024), (1440, 900)]
BOXES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"


def two_blanks_in_a_row(board):
    blanks = board.blanks()
    rows = [[cell for cell in blanks if cell // 9 == row] for row in range(9)]
    return next(row[:2] for row in rows if 2 <= len(row) < 9)


def given_in_row(board, cell):
    start = cell - cell % 9
    return next(digit for digit in board.read()[start : start + 9] if digit != "0")


@pytest.mark.parametrize(("width", "height"), SIZES)
def test_everything_fits_the_screen_at_a_size_for_thumbs(new_page, width, height):
    page = new_page(viewport={"width": width, "height": height})
    board = Board.start(page)
    root = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert page.evaluate(root) == [width, height]
    controls = page.locator("#play :is(button, a):visible")
    for targets, least in [(board.cells, 34), (controls, 44)]:
        for box in targets.evaluate_all(BOXES):
            assert min(box["width"], box["height"]) >= least
            assert 0 <= box["left"] < box["right"] <= width
            assert 0 <= box["top"] < box["bottom"] <= height


def test_a_full_but_wrong_board_says_so_and_a_right_one_finishes(page):
    board = Board.start(page)
    answer = answer_of(board)
    *others, last = board.blanks()
    board.type_in(answer, others)
    board.enter(last, int(answer[last]) % 9 + 1)
    expect(board.status).to_contain_text("Some digits don’t fit")
    board.enter(last, answer[last])
    board.wait_for_result()
    result = saved(board)
    assert (result["status"], result["ranked"]) == ("solved", True)


def test_a_game_is_solved_by_keyboard_alone(new_page):
    page = new_page(viewport={"width": 1440, "height": 900})
    board = Board.start(page)
    answer, blanks = answer_of(board), board.blanks()
    page.keyboard.press("Control+Home")
    for cell in range(blanks[-1]):
        if cell in blanks:
            page.keyboard.press(answer[cell])
        page.keyboard.press("ArrowRight")
        if cell % 9 == 8:
            page.keyboard.press("ArrowDown")
    page.keyboard.press(answer[blanks[-1]])
    board.wait_for_result()
    assert saved(board)["status"] == "solved"


def test_a_digit_clears_notes_and_undoing_or_erasing_it_brings_them_back(page):
    board = Board.start(page)
    puzzle, answer, blanks = board.read(), answer_of(board), board.blanks()
    # The note must be one that no given rules out, since such a note would stay away.
    cell, peer = next(
        (cell, peer)
        for cell in blanks
        for peer in PEERS[cell]
        if peer in blanks and all(puzzle[other] != answer[cell] for other in PEERS[peer])
    )
    digit = int(answer[cell])
    board.note(peer, digit)
    board.enter(cell, digit)
    assert board.notes(peer) == []
    board.press("Undo")
    assert (board.read()[cell], board.notes(peer)) == ("0", [digit])
    board.choose("Redo")
    expect(board.cell(cell)).to_have_text(str(digit))
    assert board.notes(peer) == []
    board.press("Erase")
    assert (board.read()[cell], board.notes(peer)) == ("0", [digit])


def test_a_clash_is_named_and_underlined_and_wipes_no_notes(page):
    board = Board.start(page)
    cell, peer = two_blanks_in_a_row(board)
    digit = int(given_in_row(board, cell))
    board.note(peer, digit)
    board.enter(cell, digit)
    assert board.notes(peer) == [digit]
    expect(board.cell(cell)).to_have_css("text-decoration-line", "underline")
    expect(page.locator("#announcer")).to_contain_text(f"{digit}, clashes")


def test_cells_and_keys_have_names_and_the_grid_has_one_tab_stop(page):
    board = Board.start(page)
    puzzle, cell = board.read(), board.blanks()[0]
    given = next(cell for cell in range(81) if puzzle[cell] != "0")
    board.note(cell, 7, 2)
    for index, words in [(cell, "notes 2 7"), (given, f"{puzzle[given]}, given")]:
        name = f"Row {index // 9 + 1}, column {index % 9 + 1}, {words}"
        expect(board.cell(index)).to_have_accessible_name(name)
    expect(board.key(5)).to_have_accessible_name(f"5, {9 - puzzle.count('5')} left")
    expect(page.locator("[role=grid] [tabindex='0']")).to_have_count(1)


def test_givens_and_the_selection_differ_by_more_than_colour(page):
    board = Board.start(page)
    cell = board.blanks()[0]
    board.enter(cell, answer_of(board)[cell])
    given = page.get_by_role("gridcell", name=re.compile("given")).first
    for name, entered, other in [("font-weight", "400", "700"), ("outline-style", "solid", "none")]:
        expect(board.cell(cell)).to_have_css(name, entered)
        expect(given).to_have_css(name, other)


def test_a_question_mark_or_the_menu_lists_the_keys(page):
    board = Board.start(page)
    puzzle = board.read()
    page.keyboard.press("?")
    expect(board.dialog).to_contain_text("Add or remove a note")
    page.keyboard.press("5")
    page.keyboard.press("Escape")
    assert board.read() == puzzle
    board.choose("Keyboard shortcuts")
    board.press("Close")
    board.press("Menu")
    page.get_by_role("link", name="How to play").click()
    page.wait_for_url("**/how-to-play/")


def test_shift_and_arrows_select_several_cells_to_note(page):
    board = Board.start(page)
    for key in ["Control+Home", *["Shift+ArrowRight"] * 8, *["Shift+ArrowDown"] * 2, "4"]:
        page.keyboard.press(key)
    noted = [cell for cell in board.blanks() if cell in [*range(9), 17, 26]]
    assert noted
    assert [cell for cell in range(27) if board.notes(cell) == [4]] == noted


def test_exactly_the_modules_that_a_first_move_needs_are_preloaded(page):
    Board.start(page)
    preloaded = page.locator("[rel=modulepreload]").evaluate_all("all => all.map(a => a.href)")
    fetched = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    modules = {url for url in fetched if re.search("/js/(board|lib|play)/(?!main)", url)}
    assert set(preloaded) == modules
    names = {url.rpartition("/")[2] for url in fetched}
    assert {"board.js", "sync.js"} <= names
    assert not names & {"help.js", "hint-panel.js", "hint.css", "types.js"}


def test_the_server_reaches_the_same_board_and_notes(page):
    board = Board.start(page)
    blanks = board.blanks()
    board.enter(blanks[0], 3)
    for item in ("Clear the board", "Fill in all notes"):
        board.choose(item)
    board.fill(answer_of(board), blanks[1:4])
    board.press("Undo")
    board.wait_until_saved()
    attempt = saved(board)
    assert attempt["board"] == board.read()
    assert board.notes(blanks[0])
    assert [attempt["notes"][cell] for cell in blanks] == [board.notes(cell) for cell in blanks]


def test_giving_up_needs_confirming(page):
    board = Board.start(page)
    for choice, status in [("Keep playing", "playing"), ("Give up", "given_up")]:
        board.choose("Give up")
        expect(board.dialog).to_contain_text("Give up this game?")
        board.press(choice)
        if status == "given_up":
            board.wait_for_result()
        assert saved(board)["status"] == status


def test_nine_of_a_digit_finish_its_key_only_if_none_clashes(page):
    board = Board.start(page)
    answer, blanks = answer_of(board), board.blanks()
    digit = answer[blanks[0]]
    *others, last = [cell for cell in blanks if answer[cell] == digit]
    wrong = next(cell for cell in blanks if answer[cell] != digit)
    board.type_in(digit * 81, [*others, wrong])
    assert board.read().count(digit) == 9
    expect(board.key(digit)).to_have_accessible_name(re.compile(f"{digit}, [1-9] left"))
    expect(board.key(digit)).not_to_have_class("done")
    board.type_in(answer, [wrong, last])
    expect(board.key(digit)).to_have_accessible_name(f"{digit}, 0 left")
    expect(board.key(digit)).to_have_class("done")


def test_digit_first_with_notes_on_leaves_a_digit_in_its_cell(page):
    board = Board.start(page)
    cell = board.blanks()[0]
    board.enter(cell, 5)
    switch(board, "digit_first")
    board.press("Notes")
    board.tap(board.key(5))
    board.tap_cell(cell)
    expect(board.status).to_contain_text("Erase the digit to add notes")
    assert board.read()[cell] == "5"


def test_an_elimination_outlasts_a_reload_and_filling_again(page):
    board = Board.start(page)
    board.choose("Fill in all notes")
    cell = next(cell for cell in board.blanks() if len(board.notes(cell)) > 1)
    removed, *kept = board.notes(cell)
    board.note(cell, removed)
    board.reload()
    board.choose("Fill in all notes")
    assert board.notes(cell) == kept

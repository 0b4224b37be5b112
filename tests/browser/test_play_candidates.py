"""Automatic candidates, as a player meets them."""

from playwright.sync_api import expect

from games.engine.grid import PEERS
from tests.browser.board import READ_CELLS, Board
from tests.browser.offline import first_board
from tests.browser.playing import answer_of, saved, second_device
from tests.browser.settings import switch


def shown(board):
    return [cell["notes"] for cell in board.cells.evaluate_all(READ_CELLS)]


def candidates(grid):
    return [
        [] if digit != "0" else sorted({*range(1, 10)} - {int(grid[peer]) for peer in PEERS[cell]})
        for cell, digit in enumerate(grid)
    ]


def test_they_are_kept_up_without_a_move_and_an_elimination_stays(page, new_page):
    page.goto("/settings/")
    page.get_by_role("checkbox", name="Automatic candidates").check()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    board = Board.start(page)
    answer, expected = answer_of(board), candidates(board.read())
    assert shown(board) == expected
    board.wait_until_saved()
    assert saved(board)["moves"] == []
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()

    cell = max(board.blanks(), key=lambda blank: len(expected[blank]))
    right = int(answer[cell])
    board.note(cell, min({*range(1, 10)} - {*expected[cell]}))
    expect(board.status).to_contain_text("is in the way")
    expected[cell].remove(right)
    board.enter(cell, expected[cell][0])
    assert shown(board) == candidates(board.read())
    board.press("Undo")
    board.note(cell, right)
    board.enter(cell, expected[cell][0])
    board.press("Erase")
    board.wait_until_saved()
    assert shown(board) == shown(second_device(board, new_page)) == expected
    assert saved(board)["ranked"]

    for name in ["Hint", "Use help", "Show why", "Show the move", "Make the move"]:
        board.press(name)
    assert shown(board) == candidates(board.read())
    assert board.read()[cell] == "0"


def test_a_players_own_notes_wait_underneath_and_the_setting_works_offline(offline_page, server):
    board = first_board(offline_page)
    expected = candidates(board.read())
    cell = max(board.blanks(), key=lambda blank: len(expected[blank]))
    noted, eliminated = expected[cell][:2]
    board.note(cell, noted)
    server.stop()
    switch(board, "auto_candidates")
    board.note(cell, eliminated)
    offline_page.reload()
    board.wait_until_ready()
    expected[cell].remove(eliminated)
    assert shown(board) == expected
    switch(board, "auto_candidates")
    assert [notes for notes in shown(board) if notes] == [[noted]]
    board.choose("Fill in all notes")
    expect(board.cell(cell)).to_have_text(" ".join(map(str, expected[cell])))
    assert shown(board) == expected

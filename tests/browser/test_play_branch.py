import re

from playwright.sync_api import expect

from games.engine.geometry import CLASSIC
from tests.browser.audit import audit_state
from tests.browser.board import Board
from tests.browser.playing import answer_of, saved, second_device


def in_branch(board):
    return board.page.get_by_role("gridcell", name=re.compile("in the branch"))


def test_a_clash_in_a_branch_is_read_out_once(page):
    board = Board.start(page)
    board.choose("Try a guess")
    expect(board.status).to_contain_text("Try some digits")
    grid, cell = board.read(), board.blanks()[0]
    digit = max(grid[peer] for peer in CLASSIC.peers[cell])
    board.enter(cell, digit)
    name = re.compile(f"column ., {digit}, in the branch, clashes$")
    expect(board.cell(cell)).to_have_accessible_name(name)


def test_a_branch_is_tried_left_reopened_and_kept_on_another_device(page, new_page):
    page.set_viewport_size({"width": 320, "height": 568})
    board = Board.start(page)
    answer, (sure, *tried) = answer_of(board), board.blanks()[:3]
    board.enter(sure, answer[sure])
    checkpoint = board.read()
    assert not page.evaluate("performance.getEntries().some(e => e.name.includes('/branch.'))")

    board.choose("Try a guess")
    expect(board.status).to_contain_text("Try some digits")
    board.fill(answer, tried)
    board.wait_until_saved()
    board.reload()
    expect(in_branch(board)).to_have_count(2)
    expect(page.get_by_role("region", name="Digits tried: 2")).to_be_visible()
    assert board.cell(0).bounding_box()["width"] >= 34
    assert page.get_by_role("button", name="Keep", exact=True).bounding_box()["height"] >= 44
    audit_state(page, one_screen=True)

    board.press("Go back")
    expect(board.cell(tried[0])).to_be_focused()
    assert board.read() == checkpoint
    board.press("Undo")
    expect(in_branch(board)).to_have_count(2)
    board.wait_until_saved()

    other = second_device(board, new_page)
    other.press("Keep")
    expect(in_branch(other)).to_have_count(0)
    other.wait_until_saved()
    state = saved(board)
    assert state["ranked"]
    assert [state["board"][cell] for cell in tried] == [answer[cell] for cell in tried]

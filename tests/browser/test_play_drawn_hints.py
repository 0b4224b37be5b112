"""Hints as they are drawn on the board."""

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit_state
from tests.browser.hints import open_before
from tests.browser.visitors import log_in

DRAWN = "all => all.map(({dataset}) => [Number(dataset.cell), Number(dataset.digit)])"
IN_SIGHT = """node => node.getBoundingClientRect().bottom
    <= node.closest("[role=group]").getBoundingClientRect().bottom + 1"""


def drawn(page, kind):
    return {tuple(each) for each in page.locator(f"#board .step .{kind}").evaluate_all(DRAWN)}


@pytest.fixture
def chain(page, live_server, player):
    """A board with the first stage of a chain's hint open."""
    log_in(page, live_server, player)
    board, hint = open_before("xy_chain", page, player)
    expect(page.locator("#board .labels")).to_have_count(0)
    board.press("Hint")
    board.press("Use help")
    expect(page.locator("#hint")).to_contain_text(hint.stages[0].text)
    return board, hint


def test_a_chain_is_drawn_stage_by_stage_with_a_way_back(page, chain):
    board, hint = chain
    nodes, panel = [node[0] for node in hint.pattern.chain], page.locator("#hint")
    expect(page.locator("#board .labels")).to_contain_text("C9")
    expect(page.locator("#board .step")).to_have_count(0)
    expect(panel.get_by_role("listitem")).to_have_count(0)

    board.press("Show why")
    expect(panel.get_by_role("list")).to_contain_text("At least one is right")
    assert drawn(page, "start") == {nodes[0]}
    assert (drawn(page, "opposite"), drawn(page, "pattern")) == ({*nodes[::2]}, {*nodes[1::2]})
    expect(page.locator("#board .strong")).to_have_count(len(nodes) // 2)
    expect(page.locator("#board .weak")).to_have_count(len(nodes) // 2 - 1)
    assert not drawn(page, "removed")

    board.press("Show the move")
    for stage in hint.stages[1:]:
        assert panel.get_by_text(stage.text).evaluate(IN_SIGHT)
    assert drawn(page, "removed") == {*hint.eliminations}
    assert board.cells.first.bounding_box()["width"] >= 34
    audit_state(page, one_screen=True)

    board.press("One step back")
    expect(panel).not_to_contain_text(hint.stages[2].text)
    assert not drawn(page, "removed")
    board.press("One step back")
    expect(panel).to_contain_text(hint.stages[0].text)
    expect(page.locator("#board .step")).to_have_count(0)


def test_the_players_notes_step_back_for_a_hint_and_return_when_it_closes(page, chain):
    board, hint = chain
    board.press("Close")
    cell = hint.pattern.cells[0]
    stray = next(digit for digit in range(1, 10) if (cell, digit) not in hint.drawing.candidates)
    board.cells.nth(cell).click()
    page.keyboard.press(f"Shift+Digit{stray}")
    notes = board.notes(cell)
    assert stray in notes
    board.press("Hint")
    board.press("Show why")
    expect(board.cells.nth(cell)).to_have_css("font-size", "0px")
    shown = drawn(page, "note") | drawn(page, "pattern") | drawn(page, "opposite")
    assert shown == {*hint.drawing.candidates}
    board.press("Close")
    expect(page.locator("#board :is(.step, .labels)")).to_have_count(0)
    expect(board.cells.nth(cell)).not_to_have_css("font-size", "0px")
    assert board.notes(cell) == notes


def test_a_screen_reader_is_told_which_cell_a_singles_reason_means(page, live_server, player):
    log_in(page, live_server, player)
    board, hint = open_before("hidden_single", page, player)
    row, column = divmod(hint.placements[0][0], 9)
    spoken, cell = page.locator("#hint [aria-live]"), f"Row {row + 1}, column {column + 1}"
    board.press("Hint")
    board.press("Use help")
    expect(spoken).to_have_text(hint.stages[0].text)
    board.press("Show why")
    expect(spoken).to_contain_text(f"{hint.stages[1].text} {cell}")

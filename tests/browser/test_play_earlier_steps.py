"""Hints that rest on steps which the player has already made."""

import pytest
from playwright.sync_api import expect

from games.engine.geometry import CLASSIC
from solves.board import Board as Position
from solves.hints import hint_for
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests import factories
from tests.browser.audit import audit_state
from tests.browser.board import Board
from tests.browser.playing import saved
from tests.browser.visitors import log_in


@pytest.fixture
def resting(page, live_server, player):
    """A board on which hints were followed until the next one rests on several steps."""
    game = factories.make_game("expert")
    attempt, moves = factories.start(player, game), []
    while len((hint := hint_for(Position(game.puzzle, moves), game.answer, CLASSIC)).rests_on) < 2:
        moves.append({"changes": hint.changes, "t": len(moves)})
    save_moves(player, attempt.pk, NewBatch(0, "hints", moves))
    log_in(page, live_server, player)
    return Board.open(page, attempt.get_absolute_url()), hint


def test_a_hint_shows_each_step_that_it_rests_on_with_a_way_back(page, resting):
    board, hint = resting
    count, moves = len(hint.rests_on), len(saved(board)["moves"])
    panel = page.locator("#hint")
    for name in ["Hint", "Use help", "Show why", f"See the {count} steps before"]:
        board.press(name)
    for number, step in enumerate(hint.rests_on, 1):
        if number > 1:
            board.press("Next step")
        expect(panel.get_by_role("heading")).to_have_text(f"Step {number} of {count}: {step.title}")
        expect(panel).to_contain_text(step.stages[2].text)
        marked = board.cells.evaluate_all("all => all.map(cell => cell.matches('.target'))")
        assert [cell for cell in range(81) if marked[cell]] == list(step.stages[2].targets)
        expect(page.locator("#board .step .removed")).to_have_count(len(step.eliminations))
        for shown in step.candidates:
            assert board.notes(shown["cell"]) == shown["notes"]
    board.press("Back to the hint")
    expect(panel).to_contain_text(hint.stages[1].text)
    audit_state(page, one_screen=True)
    board.press("Show the move")
    board.press("Make the move")
    board.wait_until_saved()
    assert [move["changes"] for move in saved(board)["moves"][moves:]] == [hint.changes]

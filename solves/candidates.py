"""Hints for a player with automatic candidates, which `static/js/play/candidates.js` shows."""

from dataclasses import replace
from itertools import pairwise

from games.engine.geometry import Geometry
from games.engine.hint import find_hint
from games.engine.techniques.step import Candidate
from solves.board import Board, Change, notes_in
from solves.hints import StagedHint, lost_notes, places_digit, stage_hint, without_slips


def automatic_hint(board: Board, answer: str, geometry: Geometry) -> StagedHint:
    """It goes by what is ruled out, since the player does not see their own notes."""
    gone = ruled_out(board, geometry)
    # The engine takes a cell without notes for one that is not filled in yet. The 0, which is no
    # digit, keeps a cell from looking so when every digit is eliminated.
    digits = range(geometry.size + 1)
    left = [[digit for digit in digits if (cell, digit) not in gone] for cell in geometry.cells]
    hint = stage_hint(find_hint(str(board), left, answer, gone, geometry), board, geometry)
    if hint.placements or not hint.eliminations:
        return hint
    targets = sorted({cell for cell, _digit in {*hint.eliminations} - gone})
    gone.update(hint.eliminations)
    return replace(hint, changes=[_eliminate(board, cell, gone) for cell in targets])


def ruled_out(board: Board, geometry: Geometry) -> set[Candidate]:
    """What the player or a hint has eliminated, from automatic candidates or from notes."""
    return lost_notes(board, geometry).by_hand | _left_out(board, geometry)


def _left_out(board: Board, geometry: Geometry) -> set[Candidate]:
    """Only a hint or filling in writes several notes at once, and both write all that are left.

    `static/js/play/notes.js` holds the page's twin of this rule.
    """
    left_out: dict[int, set[int]] = {cell: set() for cell in geometry.cells}
    for (grid_before, earlier), (grid, notes) in pairwise(without_slips(board.path())):
        for cell in geometry.cells:
            if not notes_in(notes ^ earlier, cell):
                continue
            noted = notes_in(notes, cell)
            if not noted and not places_digit(grid_before, grid):
                left_out[cell].clear()
            elif grid == grid_before and len(notes_in(notes & ~earlier, cell)) > 1:
                seen = {int(grid[peer]) for peer in geometry.peers[cell]}
                left_out[cell].update({*range(1, geometry.size + 1)} - seen)
            left_out[cell].difference_update(noted)
    return {(cell, digit) for cell, digits in left_out.items() for digit in digits}


def _eliminate(board: Board, cell: int, gone: set[Candidate]) -> Change:
    eliminated = sorted(digit for each, digit in gone if each == cell)
    change: Change = {"cell": cell, "eliminated": eliminated}
    if noted := board.notes[cell]:
        change["notes"] = [digit for digit in noted if digit not in eliminated]
    return change

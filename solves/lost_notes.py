"""Notes that were once on the board and have gone, and what took each away."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise, product

from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.techniques.masks import members
from games.engine.techniques.step import Candidate
from solves.board import ALL_NOTES, NOTE_BITS, Board, Position, notes_in


@dataclass(frozen=True)
class LostNotes:
    geometry: Geometry
    by_hand: set[Candidate] = field(default_factory=set)
    # Each with the cell whose digit cleared it.
    cleared: dict[Candidate, int] = field(default_factory=dict)

    def freed_by_erasing(self, grid: str, erased: int) -> Iterator[Candidate]:
        """The notes that this cell's digit cleared or kept out, unless another digit does too."""
        after = f"{grid[:erased]}{BLANK}{grid[erased + 1 :]}"
        for (cell, digit), clearer in self.cleared.items():
            kept_out = grid[erased] == str(digit) and erased in self.geometry.peers[cell]
            is_free = _clearer(after, cell, digit, self.geometry) is None
            if is_free and (kept_out or erased in (cell, clearer)):
                yield cell, digit


def lost_notes(board: Board, geometry: Geometry) -> LostNotes:
    """Walks back from the present, since only the last time that a note went says why it is gone.

    What an undo or a restart took away is not on the board's path, so it was never noted.
    """
    lost = LostNotes(geometry=geometry)
    path = _without_slips(board.path())
    unexplained = ~path[-1][1]
    for (grid, notes), (grid_before, earlier) in pairwise(reversed(path)):
        gone = earlier & ~notes
        while gone:
            cell = (gone.bit_length() - 1) // NOTE_BITS
            in_cell = ALL_NOTES << NOTE_BITS * cell
            for digit in notes_in(gone & unexplained, cell):
                if (clearer := _clearer(grid, cell, digit, geometry)) is not None:
                    lost.cleared[cell, digit] = clearer
                elif notes & in_cell:
                    lost.by_hand.add((cell, digit))
            # A cell whose notes are wiped starts afresh.
            is_wiped = not notes & in_cell and grid == grid_before
            unexplained &= ~(in_cell if is_wiped else gone & in_cell)
            gone &= ~in_cell
    return lost


def _without_slips(path: list[Position]) -> list[Position]:
    """A note that the next move takes back was a slip, and counts as never written.

    `static/js/play/notes.js` holds the page's twin of this rule.
    """
    kept = path[:1]
    for position in path[1:]:
        if len(kept) > 1 and _is_slip(kept[-2], kept[-1], position):
            kept.pop()
        if position != kept[-1]:
            kept.append(position)
    return kept


def _is_slip(before: Position, during: Position, after: Position) -> bool:
    written = before[1] ^ during[1]
    if not before[0] == during[0] == after[0] or written & (before[1] | after[1]):
        return False
    # Filling in the candidates writes several digits, and a tap only one.
    return len({bit % NOTE_BITS for bit in members(written)}) == 1


def kept_from_full_notes(board: Board, erased: int, geometry: Geometry) -> set[Candidate]:
    """The candidates that this cell's digit blocks, if every cell that can have notes has some.

    They are missing from notes that were filled in while the digit stood.
    """
    grid = str(board)
    before = _candidates(grid, geometry)
    if not before or not all(board.notes[cell] for cell, _digit in before):
        return set()
    return _candidates(f"{grid[:erased]}{BLANK}{grid[erased + 1 :]}", geometry) - before


def _candidates(grid: str, geometry: Geometry) -> set[Candidate]:
    blanks = (cell for cell, digit in enumerate(grid) if digit == BLANK)
    pairs = product(blanks, range(1, geometry.size + 1))
    return {pair for pair in pairs if _clearer(grid, *pair, geometry) is None}


def _clearer(grid: str, cell: int, digit: int, geometry: Geometry) -> int | None:
    """The cell whose digit leaves no room for this note: its own, or a peer."""
    if grid[cell] != BLANK:
        return cell
    return next((peer for peer in geometry.peers[cell] if grid[peer] == str(digit)), None)

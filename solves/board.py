"""Replays a move log. `static/js/play/history.js` holds the page's twin of these rules."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import chain
from typing import NotRequired, TypedDict

from games.engine.techniques.masks import DIGITS_IN


class Change(TypedDict, total=False):
    """Sets just the fields that it names."""

    cell: int
    digit: int
    notes: list[int]
    # What was taken out of the cell's automatic candidates.
    eliminated: list[int]
    corner: list[int]
    colour: int


class Move(Change):
    """A change, a list of changes, an undo, a redo or a restart, at `t` ms on the game's clock."""

    t: int
    changes: NotRequired[list[Change]]
    undo: NotRequired[bool]
    redo: NotRequired[bool]
    restart: NotRequired[bool]
    # Beside `changes`: one of BRANCH_STEPS.
    branch: NotRequired[str]


COLOURS = 6
# "start" sets a checkpoint before the move's changes. The other two end the branch, and the changes
# of "back" are those that lead back to the checkpoint.
BRANCH_STEPS = ("start", "keep", "back")

# The digits as a grid, and all the notes as one number with nine bits for each cell. Both are
# small and never change, so every position can be kept, and an undo costs the same for any move.
Position = tuple[str, int]
NOTE_BITS = 9
ALL_NOTES = (1 << NOTE_BITS) - 1


def changes_of(move: Move) -> list[Change]:
    return [move] if "cell" in move else move.get("changes", [])


def notes_in(notes: int, cell: int) -> tuple[int, ...]:
    """One cell's digits, out of a position's notes."""
    return DIGITS_IN[notes >> NOTE_BITS * cell & ALL_NOTES]


def position_after(position: Position, move: Move, puzzle: str) -> Position:
    """For any move but an undo or a redo."""
    if "restart" in move:
        return puzzle, 0
    grid, notes = position
    for change in changes_of(move):
        cell = change["cell"]
        if "digit" in change:
            grid = f"{grid[:cell]}{change['digit']}{grid[cell + 1 :]}"
        if "notes" in change:
            shift = NOTE_BITS * cell
            notes ^= (notes >> shift & ALL_NOTES ^ _bits(*change["notes"])) << shift
    return grid, notes


@cache
def _bits(*digits: int) -> int:
    return sum(1 << digit - 1 for digit in set(digits))


class Board:
    def __init__(self, puzzle: str, moves: Iterable[Move] = ()) -> None:
        self.puzzle = puzzle
        # The start, then the position after each move that undo and redo can reach.
        self.positions: list[Position] = [(puzzle, 0)]
        # The move that made each position after the first.
        self._moves: list[Move] = []
        self.at = 0
        # Where in `positions` the game began, and began again with each restart.
        self._starts = [0]
        for move in moves:
            self.apply(move)

    def __str__(self) -> str:
        return self.positions[self.at][0]

    @property
    def digits(self) -> list[int]:
        return [int(digit) for digit in str(self)]

    @property
    def notes(self) -> list[list[int]]:
        grid, notes = self.positions[self.at]
        return [list(notes_in(notes, cell)) for cell in range(len(grid))]

    @property
    def eliminated(self) -> list[list[int]]:
        """Noting a digit takes back its elimination."""
        marks: list[list[int]] = [[] for _ in self.puzzle]
        for one in self._changes():
            if "eliminated" in one or marks[one["cell"]]:
                digits = one.get("eliminated", marks[one["cell"]])
                marks[one["cell"]] = sorted({*digits} - {*one.get("notes", ())})
        return marks

    @property
    def corner(self) -> list[list[int]]:
        marks = {one["cell"]: one["corner"] for one in self._changes() if "corner" in one}
        return [sorted(marks.get(cell, ())) for cell in range(len(self.puzzle))]

    @property
    def colour(self) -> list[int]:
        marks = {one["cell"]: one["colour"] for one in self._changes() if "colour" in one}
        return [marks.get(cell, 0) for cell in range(len(self.puzzle))]

    def apply(self, move: Move) -> None:
        if "undo" in move:
            self.at = max(self.at - 1, 0)
        elif "redo" in move:
            self.at = min(self.at + 1, len(self.positions) - 1)
        else:
            position = position_after(self.positions[self.at], move, self.puzzle)
            self._moves[self.at :] = [move]
            self.at += 1
            self.positions[self.at :] = [position]
            while self._starts[-1] >= self.at:
                self._starts.pop()
            if "restart" in move:
                self._starts.append(self.at)

    def undo_until(self, is_sound: Callable[[str], bool]) -> int:
        """Undoes back to the latest board that passes, and returns how many undos that took."""
        before = self.at
        while self.at and not is_sound(self.positions[self.at][0]):
            self.at -= 1
        return before - self.at

    def path(self) -> list[Position]:
        """The positions since the last restart, but for those undone or on an abandoned branch."""
        start = self._last_start()
        path = [self.positions[start]]
        checkpoint = None
        for at in range(start, self.at):
            if step := self._moves[at].get("branch"):
                if step == "back" and checkpoint:
                    del path[checkpoint:]
                checkpoint = len(path) if step == "start" else None
            path.append(self.positions[at + 1])
        return path

    def _last_start(self) -> int:
        return max(start for start in self._starts if start <= self.at)

    def _changes(self) -> Iterator[Change]:
        """Those that stand, in order.

        No rule reads the past of eliminations, corner marks or colours, so they are worked out
        from these when asked for, and positions do without them.
        """
        return chain.from_iterable(map(changes_of, self._moves[self._last_start() : self.at]))

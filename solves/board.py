"""Replays a move log. `static/js/board/` holds the page's twin of these rules."""

from collections.abc import Callable, Iterable
from typing import NotRequired, TypedDict


class Change(TypedDict, total=False):
    """Sets just the fields that it names."""

    cell: int
    digit: int
    notes: list[int]


class Move(Change):
    """A change, a list of changes, an undo, a redo or a restart, at `t` ms on the game's clock."""

    t: int
    changes: NotRequired[list[Change]]
    undo: NotRequired[bool]
    redo: NotRequired[bool]
    restart: NotRequired[bool]


Contents = dict[int, tuple[int, list[int]]]


def changes_of(move: Move) -> list[Change]:
    return [move] if "cell" in move else move.get("changes", [])


class Board:
    def __init__(self, puzzle: str, moves: Iterable[Move] = ()) -> None:
        self.puzzle = puzzle
        self.digits = [int(digit) for digit in puzzle]
        self.notes: list[list[int]] = [[] for _ in puzzle]
        self._undos: list[Contents] = []
        self._redos: list[Contents] = []
        for move in moves:
            self.apply(move)

    def __str__(self) -> str:
        return "".join(map(str, self.digits))

    def apply(self, move: Move) -> None:
        if "undo" in move:
            self._step(self._undos, self._redos)
        elif "redo" in move:
            self._step(self._redos, self._undos)
        else:
            self._undos.append(self._swap(self._outcome(move)))
            self._redos.clear()

    def undo_until(self, is_sound: Callable[[str], bool]) -> int:
        """Undoes back to the latest board that passes, and returns how many undos that took."""
        undos = 0
        while self._undos and not is_sound(str(self)):
            self._step(self._undos, self._redos)
            undos += 1
        return undos

    def _outcome(self, move: Move) -> Contents:
        if "restart" in move:
            return {cell: (0, []) for cell, given in enumerate(self.puzzle) if given == "0"}
        outcome: Contents = {}
        for change in changes_of(move):
            cell = change["cell"]
            digit, notes = outcome.get(cell) or (self.digits[cell], self.notes[cell])
            outcome[cell] = (change.get("digit", digit), change.get("notes", notes))
        return outcome

    def _step(self, source: list[Contents], target: list[Contents]) -> None:
        if source:
            target.append(self._swap(source.pop()))

    def _swap(self, contents: Contents) -> Contents:
        before = {cell: (self.digits[cell], self.notes[cell]) for cell in contents}
        for cell, (digit, notes) in contents.items():
            self.digits[cell], self.notes[cell] = digit, notes
        return before

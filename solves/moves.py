"""Checks a batch of moves as it arrives.

By hand, because this is the site's hottest path and nested serializers cost more than the save.
"""

from dataclasses import dataclass
from math import isqrt
from typing import Any, cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from core.refusals import Invalid, Refusal
from solves.board import BRANCH_STEPS, COLOURS, Change, Move, changes_of

MAX_BATCH_MOVES = 500
MAX_ATTEMPT_CHANGES = 20_000
MAX_KEY_LENGTH = 64
MAX_MS = 10**13
MAX_REVISION = 2**31 - 1
LARGEST_SIZE = 9
COMMANDS = ("undo", "redo", "restart")
DIGIT_FIELDS = frozenset(("digit", "notes", "eliminated", "corner"))
CHANGE_FIELDS = DIGIT_FIELDS | {"colour"}


class BatchTooLarge(Refusal):
    code = "batch_too_large"
    detail = gettext_lazy("A batch holds at most %(limit)d moves. Send them in several batches.")


class TooManyMoves(Refusal):
    code = "too_many_moves"
    detail = gettext_lazy(
        "An attempt records at most %(limit)d moves. You can still finish it, unranked."
    )


class MoveOnGiven(Refusal):
    code = "move_on_given"
    detail = gettext_lazy("Cell %(cell)d is a given and cannot be changed.")


@dataclass(frozen=True)
class NewBatch:
    revision: int
    key: str
    moves: list[Move]
    left_t: int | None = None

    @property
    def change_count(self) -> int:
        return sum(len(changes_of(move)) or 1 for move in self.moves)

    def check_givens(self, puzzle: str) -> None:
        """Also that each move fits the grid, since a batch is read before its game is known."""
        if len(puzzle) < LARGEST_SIZE * LARGEST_SIZE:
            _moves(self.moves, isqrt(len(puzzle)))
        for move in self.moves:
            for change in changes_of(move):
                # A given may be coloured, and nothing more.
                if puzzle[change["cell"]] != "0" and not DIGIT_FIELDS.isdisjoint(change):
                    raise MoveOnGiven(cell=change["cell"])


def read_batch(body: Any, size: int = LARGEST_SIZE) -> NewBatch:
    revision = _number(body.get("revision"), "revision", 0, MAX_REVISION)
    key, moves = body.get("batch"), body.get("moves")
    if not (isinstance(key, str) and 0 < len(key) <= MAX_KEY_LENGTH and key.isprintable()):
        reason = _("Must be a text of 1 to %(most)d printable characters.")
        raise Invalid("batch", reason, most=MAX_KEY_LENGTH)
    if not isinstance(moves, list):
        raise Invalid("moves", _("Must be a list."))
    if len(moves) > MAX_BATCH_MOVES:
        raise BatchTooLarge(limit=MAX_BATCH_MOVES)
    left_t = _number(body["left_t"], "left_t", 0, MAX_MS) if "left_t" in body else None
    return NewBatch(revision, key, _moves(moves, size), left_t)


def read_last_batch(body: Any, size: int = LARGEST_SIZE) -> NewBatch | None:
    return None if body.get("moves", []) == [] else read_batch(body, size)


def read_log(key: str, moves: Any, size: int) -> NewBatch:
    """All the moves of a game, as its one batch."""
    if not isinstance(moves, list):
        raise Invalid("moves", _("Must be a list."))
    if len(moves) <= MAX_ATTEMPT_CHANGES:
        log = NewBatch(0, key, _moves(moves, size))
        if log.change_count <= MAX_ATTEMPT_CHANGES:
            return log
    detail = _("A game records at most %(limit)d moves. Send this one without its moves.")
    raise TooManyMoves(detail, limit=MAX_ATTEMPT_CHANGES)


def _moves(sent: list[Any], size: int) -> list[Move]:
    return [_move(move, f"moves.{at}", size) for at, move in enumerate(sent)]


def _move(sent: Any, path: str, size: int) -> Move:
    forms = ("cell", "changes", *COMMANDS)
    named = [form for form in forms if form in sent] if isinstance(sent, dict) else []
    if len(named) != 1:
        raise Invalid(path, _("Must be an object with one of: %(names)s."), names=", ".join(forms))
    form, t = named[0], _number(sent.get("t"), f"{path}.t", 0, MAX_MS)
    if "branch" in sent:
        return _branch_move(sent, path, t, size)
    if form == "cell":
        return cast("Move", {**_change(sent, path, size), "t": t})
    if form == "changes":
        return {"changes": _changes(sent["changes"], f"{path}.changes", size), "t": t}
    if sent[form] is not True:
        raise Invalid(f"{path}.{form}", _("Must be true."))
    return cast("Move", {form: True, "t": t})


def _branch_move(sent: dict[str, Any], path: str, t: int, size: int) -> Move:
    """It always has `changes`, so a reader that knows no branches still reaches the same board."""
    if sent["branch"] not in BRANCH_STEPS or "changes" not in sent:
        reason = _("Must be one of %(names)s, beside “changes”.")
        raise Invalid(f"{path}.branch", reason, names=", ".join(BRANCH_STEPS))
    changes = [] if sent["changes"] == [] else _changes(sent["changes"], f"{path}.changes", size)
    return {"changes": changes, "branch": sent["branch"], "t": t}


def _changes(sent: Any, path: str, size: int) -> list[Change]:
    if not (isinstance(sent, list) and 0 < len(sent) <= 81):
        raise Invalid(path, _("Must be a list of 1 to 81 changes."))
    return [_change(one, f"{path}.{at}", size) for at, one in enumerate(sent)]


def _change(sent: Any, path: str, size: int) -> Change:
    if not isinstance(sent, dict) or CHANGE_FIELDS.isdisjoint(sent):
        raise Invalid(
            path, _("Must name a cell, and its digit, notes, eliminated, corner or colour.")
        )
    change: Change = {"cell": _number(sent.get("cell"), f"{path}.cell", 0, size * size - 1)}
    if "digit" in sent:
        change["digit"] = _number(sent["digit"], f"{path}.digit", 0, size)
    if "notes" in sent:
        change["notes"] = _digits(sent["notes"], f"{path}.notes", size)
    if "eliminated" in sent:
        change["eliminated"] = _digits(sent["eliminated"], f"{path}.eliminated", size)
    if "corner" in sent:
        change["corner"] = _digits(sent["corner"], f"{path}.corner", size)
    if "colour" in sent:
        change["colour"] = _number(sent["colour"], f"{path}.colour", 0, COLOURS)
    return change


def _digits(sent: Any, path: str, size: int) -> list[int]:
    if not (isinstance(sent, list) and len(sent) <= 9):
        raise Invalid(path, _("Must be a list of at most 9 digits."))
    for digit in sent:
        # Tested here first, or nine notes would cost several times as much as a digit.
        if type(digit) is not int or not 1 <= digit <= size:
            _number(digit, path, 1, size)
    return sorted(set(sent))


def _number(value: Any, path: str, low: int, high: int) -> int:
    if type(value) is not int or not low <= value <= high:
        raise Invalid(
            path, _("Must be a whole number from %(low)d to %(high)d."), low=low, high=high
        )
    return value

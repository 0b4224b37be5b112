"""The rules that hold a solve for its speed, or for the order of its digits."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.order import judge_order
from games.models import LevelName
from solves.board import Move, changes_of
from solves.logs import move_log
from solves.models import Attempt, HeldReason

# A speed is the game's expected time for an average player, divided by the solve's.
HELD_ABOVE_SPEED = 8
ORDER_MATTERS_ABOVE_SPEED = 3
COPIED_BELOW_SCORE = 0.7
COPIED_BELOW_LENIENT_SCORE = 0.75
# Easier games have so much on offer that a copy's order looks like anyone's.
LEVELS_JUDGED_BY_ORDER = (LevelName.HARD, LevelName.EXPERT, LevelName.MASTER)


@dataclass(frozen=True)
class LogOrder:
    """`games.engine.order.Order` for a move log."""

    score: float | None
    lenient_score: float | None
    # Each is an index in the move log, and a cell.
    leaps: list[tuple[int, int]]

    @property
    def looks_copied(self) -> bool:
        """A player who often writes a digit one step early is cleared by the lenient score."""
        if self.score is None or self.score >= COPIED_BELOW_SCORE:
            return False
        return self.lenient_score is None or self.lenient_score < COPIED_BELOW_LENIENT_SCORE


def speed_of(elapsed_ms: int, expected_ms: int) -> float:
    return expected_ms / max(elapsed_ms, 1)


def order_decides(level: str, speed: float) -> bool:
    """Whether `reason_to_hold` needs the order. For most solves it does not."""
    return level in LEVELS_JUDGED_BY_ORDER and ORDER_MATTERS_ABOVE_SPEED < speed <= HELD_ABOVE_SPEED


def reason_to_hold(level: str, speed: float, order: LogOrder | None) -> HeldReason | None:
    if speed > HELD_ABOVE_SPEED:
        return HeldReason.SPEED
    if order and order.looks_copied and order_decides(level, speed):
        return HeldReason.ORDER
    return None


def order_of(attempt: Attempt) -> LogOrder:
    game = attempt.game
    return order_of_moves(game.puzzle, game.answer, move_log(attempt), game.geometry)


def order_of_moves(puzzle: str, answer: str, moves: Iterable[Move], geometry: Geometry) -> LogOrder:
    """Only the first time that a cell gets its right digit counts.

    So erasing, undoing or restarting cannot rewrite the order, and however long the log is, the
    engine looks at one position for each blank at most.
    """
    blanks = {cell: int(answer[cell]) for cell, given in enumerate(puzzle) if given == BLANK}
    filled_at: dict[int, int] = {}
    turns = []
    for index, move in enumerate(moves):
        cells = []
        for change in changes_of(move):
            cell = change["cell"]
            if cell in blanks and change.get("digit") == blanks[cell]:
                del blanks[cell]
                filled_at[cell] = index
                cells.append(cell)
        if cells:
            turns.append(cells)
        if not blanks:
            break
    order = judge_order(puzzle, answer, turns, geometry)
    leaps = [(filled_at[cell], cell) for cell in order.leaps]
    return LogOrder(order.score, order.lenient_score, leaps)

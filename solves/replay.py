"""Where the time of an attempt went. Times are the player's own, kept within the server's."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from accounts.models import Player, shown
from core.gate import take_turn
from core.refusals import Forbidden, NotFound
from games.engine.hindsight import step_to_find
from games.engine.hint import WrongDigit, wrong_cells
from games.models import Game
from solves.board import Board, Move
from solves.hints import StagedHint, stage_hint
from solves.logs import move_log
from solves.models import Attempt, Source
from solves.play.contest import close_overdue, close_overdue_at
from solves.state import take_turn_if_long
from solves.visibility import appearance_of

# More steps than any chart or ghost can show. It bounds what is kept for each attempt.
MAX_FILL_COUNTS = 1000

STRETCHES = 5
QUICK, STEADY, SLOW = "🟩", "🟨", "🟧"
# How many times quicker or slower than the solve's own average a stretch must be to stand out.
STANDS_OUT = 1.3


class UnknownReplay(NotFound):
    code = "unknown_replay"
    detail = _("There is no such replay, or its player keeps it private.")


class FinishFirst(Forbidden):
    code = "finish_first"
    detail = _("Finish or give up this game first: the replay shows its answer.")


class SolveFirst(FinishFirst):
    detail = _("Until the contest ends, this is only for those who have solved its game.")


class Turn(NamedTuple):
    """The digits at `at_ms`, once the first `move` moves are made."""

    at_ms: int
    move: int
    grid: str


class Wait(NamedTuple):
    """A time in which no digit changed. `move` moves had been made just before it ended."""

    start_ms: int
    ms: int
    move: int
    grid: str


@dataclass(frozen=True)
class Stall:
    """The longest wait between two digits, and the step that was there to find."""

    from_ms: int
    to_ms: int
    board: str
    hint: StagedHint

    @property
    def length_ms(self) -> int:
        return self.to_ms - self.from_ms


def find_replay(viewer: Player | None, attempt_id: int) -> Attempt:
    """Takes a turn at the gate for one that is found, since its log will be replayed."""
    over = Attempt.objects.over()
    on_show = Attempt.objects.filter(shown("player__")).select_related("game", "player__user")
    attempt = on_show.filter(pk=attempt_id).first()
    if attempt is None or not appearance_of(attempt.player, viewer).has_replays:
        raise UnknownReplay
    if attempt.source == Source.CONTEST:
        close_overdue_at(attempt.game)
        close_overdue([attempt])
    if attempt.is_open:
        raise UnknownReplay
    if attempt.game.in_contest and not over.solved().filter(player=viewer, game=attempt.game):
        raise SolveFirst
    if viewer is None or not (
        attempt.player == viewer or over.filter(player=viewer, game=attempt.game_id).exists()
    ):
        raise FinishFirst
    take_turn()
    return attempt


def timeline(attempt: Attempt) -> list[Move]:
    """The moves, with times that never go back and never pass the end."""
    moves, last = move_log(attempt), 0
    for move in moves:
        last = move["t"] = min(max(last, move["t"]), attempt.clock_ms)
    return moves


def fill_counts(attempt: Attempt, moves: list[Move] | None = None) -> list[tuple[int, int]]:
    """Each moment at which the number of filled cells changed, with that number."""
    if moves is None and not attempt.is_open:
        return list(_kept_fill_counts(attempt, attempt.started_at, attempt.clock_ms))
    return _fill_counts(attempt, timeline(attempt) if moves is None else moves)


@lru_cache(maxsize=256)
def _kept_fill_counts(attempt: Attempt, _started_at: datetime, _ms: int) -> list[tuple[int, int]]:
    """Anyone with a challenge's link reads its ghost, and the log of a solve never changes.

    Attempts compare by id. The times tell apart two that had one id, as after a restore.
    """
    take_turn_if_long(attempt)
    return _fill_counts(attempt, timeline(attempt))


def _fill_counts(attempt: Attempt, moves: list[Move]) -> list[tuple[int, int]]:
    board, blanks = Board(attempt.game.puzzle), attempt.game.blanks
    counts = [(0, 0)]
    for move in moves:
        board.apply(move)
        if (filled := blanks - str(board).count("0")) != counts[-1][1]:
            counts.append((move["t"], filled))
    # A board that arrived without its moves was filled by the end, at least.
    if attempt.filled != counts[-1][1]:
        counts.append((attempt.clock_ms, attempt.filled))
    if len(counts) > MAX_FILL_COUNTS:
        stride = len(counts) // (MAX_FILL_COUNTS - 1) + 1
        return [*counts[:-1:stride], counts[-1]]
    return counts


def turns_of(puzzle: str, moves: list[Move]) -> list[Turn]:
    """The start, then each move that changed a digit. Notes and other marks change none."""
    board, turns = Board(puzzle), [Turn(0, 0, puzzle)]
    for made, move in enumerate(moves, 1):
        board.apply(move)
        if (grid := str(board)) != turns[-1].grid:
            turns.append(Turn(move["t"], made, grid))
    return turns


def waits_of(attempt: Attempt, turns: list[Turn], move_count: int) -> list[Wait]:
    """Those in which there was something to find, so also the one before giving up."""
    # Where moves are missing, the time after the last one was not spent on the board that it left.
    if turns[-1].grid == attempt.board:
        turns = [*turns, Turn(attempt.clock_ms, move_count + 1, attempt.board)]
    return [
        Wait(before.at_ms, after.at_ms - before.at_ms, after.move - 1, before.grid)
        for before, after in pairwise(turns)
        if before.grid != attempt.game.answer
    ]


def step_during(wait: Wait, game: Game) -> StagedHint:
    """What was there to find. Mistakes come first: reasoning from one leads anywhere."""
    wrong = wrong_cells(wait.grid, game.answer)
    hint = (
        WrongDigit(wrong[0], int(wait.grid[wrong[0]]))
        if wrong
        else step_to_find(wait.grid, game.answer, game.geometry)
    )
    return stage_hint(hint, Board(wait.grid), game.geometry)


def longest_stall(attempt: Attempt, moves: list[Move]) -> Stall | None:
    waits = waits_of(attempt, turns_of(attempt.game.puzzle, moves), len(moves))
    wait = max(waits, key=lambda each: each.ms, default=None)
    if wait is None or not wait.ms:
        return None
    return Stall(wait.start_ms, wait.start_ms + wait.ms, wait.grid, step_during(wait, attempt.game))


def pace_row(solve: Attempt) -> str:
    """One square for each fifth of the blanks. Empty if the moves are too few to tell."""
    counts, blanks = fill_counts(solve), solve.game.blanks
    if len(counts) <= STRETCHES:
        return ""
    ends = [
        next((ms for ms, filled in counts if filled * STRETCHES >= blanks * part), solve.clock_ms)
        for part in range(1, STRETCHES)
    ]
    # The last stretch runs to the finish, so that it includes any hunt for a mistake.
    times = [end - start for start, end in pairwise([0, *ends, solve.clock_ms])]
    return "".join(_square(ms, solve.clock_ms / STRETCHES) for ms in times)


def _square(ms: int, average_ms: float) -> str:
    if ms * STANDS_OUT < average_ms:
        return QUICK
    return SLOW if ms > average_ms * STANDS_OUT else STEADY

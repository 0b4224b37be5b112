"""The review of an attempt that is over: its stalls, its mistakes, and the steps to its end.

`solves.replay.find_replay` says who may see one.
"""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise
from operator import eq
from statistics import median

from django.utils.translation import gettext_lazy as _

from core.refusals import Invalid
from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.hindsight import RANKS, Follower, hints_to_end, steps_to_end
from games.engine.hint import wrong_cells
from solves.board import Board, Move
from solves.hints import StagedHint, stage_hint
from solves.logs import move_log
from solves.models import Attempt
from solves.replay import MAX_FILL_COUNTS, Turn, Wait, step_during, timeline, turns_of, waits_of

# A stall lasts this long at least, and this many times the player's usual wait for a digit.
SHORTEST_STALL_MS = 20_000
STALL_TIMES_PACE = 4
# Where no wait stands out that much, this many of the longest are the stalls.
STALLS_AT_AN_EVEN_PACE = 3
# Fewer waits than this say nothing of a player's pace.
FEWEST_WAITS_FOR_PACE = 5
# Both lie above real games. They bound the work for a log that a program wrote.
MAX_STALLS = 20
MAX_MISTAKES = 200


@dataclass(frozen=True)
class Mistake:
    cell: int
    digit: int
    at_ms: int
    stood_ms: int
    # Whether it was off the board by the end.
    mended: bool
    # How many moves had been made once it stood, and the digits then.
    move: int
    grid: str


def stall_threshold(waits: list[Wait]) -> int:
    if len(waits) < FEWEST_WAITS_FOR_PACE:
        return SHORTEST_STALL_MS
    return max(SHORTEST_STALL_MS, round(STALL_TIMES_PACE * median(wait.ms for wait in waits)))


def stalls_among(waits: list[Wait]) -> tuple[list[Wait], int, bool]:
    """The stalls in the game's order, the least that a stall lasts, and whether there are more."""
    longest = sorted((w for w in waits if w.ms >= SHORTEST_STALL_MS), key=lambda wait: -wait.ms)
    least_ms, room = stall_threshold(waits), MAX_STALLS
    if longest and longest[0].ms < least_ms:
        least_ms, room = longest[:STALLS_AT_AN_EVEN_PACE][-1].ms, STALLS_AT_AN_EVEN_PACE
    stalls = [wait for wait in longest if wait.ms >= least_ms]
    return sorted(stalls[:room]), least_ms, len(stalls) > room


def first_right(turns: list[Turn], answer: str) -> list[tuple[Turn, list[int]]]:
    """The turns that gave cells their right digit for the first time, each with those cells."""
    left = {cell for cell, given in enumerate(turns[0].grid) if given == BLANK}
    found = []
    for turn in turns:
        if cells := sorted(cell for cell in left if turn.grid[cell] == answer[cell]):
            left.difference_update(cells)
            found.append((turn, cells))
    return found


def mistakes_of(turns: list[Turn], answer: str, end_ms: int, end_grid: str) -> list[Mistake]:
    """In order. It stops at one more than a review holds, so the caller can tell there are more."""
    made: list[tuple[int, Turn]] = []
    # By cell, where in `made` its wrong digit is; and by that place, when the digit went.
    standing: dict[int, int] = {}
    gone_ms: dict[int, int] = {}
    for before, turn in pairwise(turns):
        has_room = len(made) <= MAX_MISTAKES
        for cell in range(len(answer)) if has_room else list(standing):
            if turn.grid[cell] == before.grid[cell]:
                continue
            if cell in standing:
                gone_ms[standing.pop(cell)] = turn.at_ms
            if has_room and turn.grid[cell] not in (BLANK, answer[cell]):
                standing[cell] = len(made)
                made.append((cell, turn))
    return [
        Mistake(
            cell=cell,
            digit=int(turn.grid[cell]),
            at_ms=turn.at_ms,
            stood_ms=gone_ms.get(place, end_ms) - turn.at_ms,
            mended=place in gone_ms or end_grid[cell] != turn.grid[cell],
            move=turn.move,
            grid=turn.grid,
        )
        for place, (cell, turn) in enumerate(made[: MAX_MISTAKES + 1])
    ]


@dataclass(frozen=True)
class Moment:
    """How many of the player's digits were right and wrong, once `move` moves were made."""

    at_ms: int
    move: int
    right: int
    wrong: int


@dataclass(frozen=True)
class Stall:
    start_ms: int
    ms: int
    # How many moves had been made just before it ended.
    move: int
    grid: str
    # The cells of the wrong digits that stood. If there are any, the step is to erase one.
    wrong: list[int]
    step: StagedHint
    # None where a wrong digit stood, or where no named technique applies.
    technique: str | None
    helped: bool


@dataclass(frozen=True)
class TimedStep:
    """A right digit's first placing: the time since the last one, and what had to be found."""

    # A technique's name, or "trial".
    technique: str
    ms: int
    helped: bool
    cell: int
    at_ms: int


@dataclass(frozen=True)
class GameReview:
    # Easiest first, ending in "trial" if the named ones do not solve the game.
    techniques: list[str]
    # How often the easiest way through the game uses each.
    technique_counts: dict[str, int]
    timeline: list[Moment]
    stalls: list[Stall]
    mistakes: list[Mistake]
    steps: list[TimedStep]
    # A wait of this length or more is a stall.
    stall_ms: int
    more_stalls: bool
    more_mistakes: bool
    move_count: int
    # False if the last board arrived without the moves that lead to it.
    log_complete: bool
    # False if there was help at an unknown time, so that `helped` may be missing from a step.
    help_known: bool


def review_of(attempt: Attempt, moves: list[Move] | None = None) -> GameReview:
    """A caller that has read the attempt's `timeline` already may pass it as `moves`."""
    game, end_ms = attempt.game, attempt.clock_ms
    moves = timeline(attempt) if moves is None else moves
    turns = turns_of(game.puzzle, moves)
    stalls, stall_ms, more_stalls = stalls_among(waits_of(attempt, turns, len(moves)))
    mistakes = mistakes_of(turns, game.answer, end_ms, attempt.board)
    geometry = game.geometry
    path = steps_to_end(game.puzzle, game.answer, geometry)
    counts = Counter(step.technique for _board, step in path)
    techniques = sorted(counts, key=RANKS.__getitem__)
    return GameReview(
        techniques=techniques,
        technique_counts={name: counts[name] for name in techniques},
        timeline=_moments(turns, game.answer),
        stalls=[_stall(wait, attempt) for wait in stalls],
        mistakes=mistakes[:MAX_MISTAKES],
        steps=_timed_steps(turns, game.answer, attempt.help_ms, geometry),
        stall_ms=stall_ms,
        more_stalls=more_stalls,
        more_mistakes=len(mistakes) > MAX_MISTAKES,
        move_count=len(moves),
        log_complete=turns[-1].grid == attempt.board,
        help_known=bool(attempt.help_ms) or not attempt.helped,
    )


def _moments(turns: list[Turn], answer: str) -> list[Moment]:
    givens = len(answer) - turns[0].grid.count(BLANK)
    stride = len(turns) // (MAX_FILL_COUNTS - 1) + 1
    moments = []
    for turn in [*turns[:-1:stride], turns[-1]]:
        right = sum(map(eq, turn.grid, answer))
        wrong = len(answer) - turn.grid.count(BLANK) - right
        moments.append(Moment(turn.at_ms, turn.move, right - givens, wrong))
    return moments


def _stall(wait: Wait, attempt: Attempt) -> Stall:
    wrong, step = wrong_cells(wait.grid, attempt.game.answer), step_during(wait, attempt.game)
    helped = _helped(attempt.help_ms, wait.start_ms, wait.start_ms + wait.ms)
    return Stall(wait.start_ms, wait.ms, wait.move, wait.grid, wrong, step, step.technique, helped)


def _timed_steps(
    turns: list[Turn], answer: str, help_ms: list[int], geometry: Geometry
) -> list[TimedStep]:
    follower, since_ms = Follower(turns[0].grid, answer, geometry), 0
    steps = []
    for turn, cells in first_right(turns, answer):
        # The digits of one move share its time.
        ms, helped = (turn.at_ms - since_ms) // len(cells), _helped(help_ms, since_ms, turn.at_ms)
        steps += [TimedStep(follower.place(cell), ms, helped, cell, turn.at_ms) for cell in cells]
        since_ms = turn.at_ms
    return steps


def _helped(help_ms: list[int], from_ms: int, to_ms: int) -> bool:
    return any(from_ms <= asked_ms < to_ms for asked_ms in help_ms)


@dataclass(frozen=True)
class PathStep:
    """The digits and each cell's candidates before the step, which all earlier steps lead to."""

    grid: str
    notes: list[list[int]]
    step: StagedHint


@dataclass(frozen=True)
class Walkthrough:
    move: int
    # The player's digits, without the wrong ones.
    grid: str
    # The cells that those were taken from.
    wrong: list[int]
    steps: list[PathStep]


def steps_from(attempt: Attempt, move: int) -> Walkthrough:
    """From the position after the first `move` moves of the log. 0 is the puzzle itself."""
    moves, answer, geometry = move_log(attempt), attempt.game.answer, attempt.game.geometry
    if not 0 <= move <= len(moves):
        reason = _("Must be a whole number from %(low)d to %(high)d.")
        raise Invalid("move", reason, low=0, high=len(moves))
    played = str(Board(attempt.game.puzzle, moves[:move]))
    wrong = wrong_cells(played, answer)
    grid = "".join(BLANK if cell in wrong else digit for cell, digit in enumerate(played))
    steps = [
        PathStep(
            board.grid,
            [list(board.candidates(cell)) for cell in range(len(grid))],
            # What a step rests on comes earlier in this same list.
            replace(stage_hint(hint, Board(board.grid), geometry), rests_on=[]),
        )
        for board, hint in hints_to_end(grid, answer, geometry)
    ]
    return Walkthrough(move, grid, wrong, steps)

"""The review of an attempt that is over. `solves.replay.find_replay` says who may see one."""

from collections import Counter
from dataclasses import dataclass
from operator import eq

from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.hindsight import RANKS, Follower, steps_to_end
from games.engine.hint import wrong_cells
from progress.reviews import log
from progress.reviews.log import Mistake
from solves.board import Move
from solves.hints import StagedHint
from solves.models import Attempt
from solves.replay import MAX_FILL_COUNTS, Turn, Wait, step_during, timeline, turns_of, waits_of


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
    cell: int = 0
    at_ms: int = 0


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
    stalls, stall_ms, more_stalls = log.stalls_among(waits_of(attempt, turns, len(moves)))
    mistakes = log.mistakes_of(turns, game.answer, end_ms, attempt.board)
    geometry = game.geometry
    path = steps_to_end(game.puzzle, game.answer, geometry)
    counts = Counter(step.technique for _board, step in path)
    techniques = sorted(counts, key=RANKS.__getitem__)
    return GameReview(
        techniques=techniques,
        technique_counts={name: counts[name] for name in techniques},
        timeline=_moments(turns, game.answer),
        stalls=[_stall(wait, attempt) for wait in stalls],
        mistakes=mistakes[: log.MAX_MISTAKES],
        steps=_timed_steps(turns, game.answer, attempt.help_ms, geometry),
        stall_ms=stall_ms,
        more_stalls=more_stalls,
        more_mistakes=len(mistakes) > log.MAX_MISTAKES,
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
    for turn, cells in log.first_right(turns, answer):
        # The digits of one move share its time.
        ms, helped = (turn.at_ms - since_ms) // len(cells), _helped(help_ms, since_ms, turn.at_ms)
        steps += [TimedStep(follower.place(cell), ms, helped, cell, turn.at_ms) for cell in cells]
        since_ms = turn.at_ms
    return steps


def _helped(help_ms: list[int], from_ms: int, to_ms: int) -> bool:
    return any(from_ms <= asked_ms < to_ms for asked_ms in help_ms)

"""What a move log says of the digits: the stalls between them, and the mistakes among them."""

from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from games.engine.grid import BLANK
from solves.replay import Turn, Wait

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

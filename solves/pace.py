"""How a solve's pace rose and fell, in a form that gives away no cell and no digit."""

from itertools import pairwise

from solves.models import Attempt
from solves.replay import fill_counts

STRETCHES = 5
QUICK, STEADY, SLOW = "🟩", "🟨", "🟧"
# How many times quicker or slower than the solve's own average a stretch must be to stand out.
STANDS_OUT = 1.3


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

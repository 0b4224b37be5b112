"""Sudoku as an exact cover, with the whole state in one integer.

There are 324 constraints, each to be met exactly once: a digit in each box, column and row
(243), and some digit in each cell (81). A constraint is a field of ten bits:

    bit 9       the guard, set while the constraint is open
    bits 0-8    the candidates that could still meet it

So a candidate has four bits, one in each of its constraints, and any of the four stands for it.
Tables are indexed by a bit's position counted from 1, which is what `int.bit_length` returns.

Placing a candidate is one AND, which empties its four fields and removes its rivals everywhere.
Adding CANDIDATES (511 in each field) looks at all fields at once: it carries into the guard of
each field that is not empty, and leaves that field less one, so `bits & sum` drops each field's
lowest bit. Done once, that finds contradictions; twice, singles; three times, pairs.
"""

from functools import reduce
from operator import and_, getitem, or_

from games.engine.grid import BLANK, BOXES, CELLS, COLUMNS, DIGITS, ROWS

WIDTH = 10
SECTION = 81 * WIDTH

# Each constraint's nine candidates as (cell, digit), from the lowest field to the highest.
_CONSTRAINTS = [
    *([(cell, digit) for cell in unit] for unit in BOXES + COLUMNS + ROWS for digit in DIGITS),
    *([(cell, digit) for digit in DIGITS] for cell in CELLS),
]
FIELDS = len(_CONSTRAINTS)
EMPTY_GRID = (1 << FIELDS * WIDTH) - 1
GUARDS = sum(512 << field * WIDTH for field in range(FIELDS))
CANDIDATES = EMPTY_GRID ^ GUARDS

CANDIDATE_AT = {
    field * WIDTH + place + 1: candidate
    for field, candidates in enumerate(_CONSTRAINTS)
    for place, candidate in enumerate(candidates)
}


def _masks() -> tuple[list[dict[str, int]], list[dict[str, int]]]:
    own = [dict.fromkeys(DIGITS, 0) for _ in CELLS]
    for position, (cell, digit) in CANDIDATE_AT.items():
        own[cell][digit] |= 1 << position - 1
    place = [dict.fromkeys(BLANK + DIGITS, EMPTY_GRID) for _ in CELLS]
    for field, candidates in enumerate(_CONSTRAINTS):
        met = reduce(or_, (own[cell][digit] for cell, digit in candidates), 512 << field * WIDTH)
        for cell, digit in candidates:
            place[cell][digit] &= ~met
    return place, [{digit: EMPTY_GRID ^ bits for digit, bits in row.items()} for row in own]


# `state & PLACE[cell][digit]` places a candidate, and `state & REMOVE[cell][digit]` rules it out.
PLACE, REMOVE = _masks()
PLACE_AT = {position: PLACE[cell][digit] for position, (cell, digit) in CANDIDATE_AT.items()}


def load(grid: str) -> int:
    """The state with the grid's digits placed. It means nothing if two of them clash."""
    return reduce(and_, map(getitem, PLACE, grid))


def blanks(state: int) -> int:
    """Each blank keeps four constraints open."""
    return (state & GUARDS).bit_count() // 4


def has_clash(grid: str, state: int) -> bool:
    """Whether the loaded digits closed fewer than four constraints each, so that two share one."""
    return (state & GUARDS).bit_count() != 4 * grid.count(BLANK)


def fill(grid: str, placed: int) -> str:
    """The grid with the candidates in `placed` written in."""
    digits = list(grid)
    while placed:
        position = placed.bit_length()
        cell, digits[cell] = CANDIDATE_AT[position]
        placed &= PLACE_AT[position]
    return "".join(digits)


def settle(state: int, placed: int = 0) -> tuple[int, int, int]:
    """Place singles until there are none, or until a constraint has no candidate left.

    Returns the state (0 once solved), `placed` with a bit added for each placed candidate,
    and the guards of the constraints that cannot be met.
    """
    while state:
        guards = state & GUARDS
        bits = state ^ guards
        less = bits + CANDIDATES
        alive = less & GUARDS
        if alive != guards:
            return state, placed, guards ^ alive
        singles = guards ^ (((bits & less) + CANDIDATES) & GUARDS)
        if not singles:
            break
        forced = bits & (singles - (singles >> 9))
        placed |= forced
        while forced:
            # Of two singles that are rivals one is dropped here, and its field is found empty.
            mask = PLACE_AT[forced.bit_length()]
            state &= mask
            forced &= mask
    return state, placed, 0


def narrowest(state: int) -> int:
    """The guards of the open constraints with the fewest candidates, in a settled state."""
    guards = state & GUARDS
    bits = state ^ guards
    bits &= bits + CANDIDATES
    while True:
        bits &= bits + CANDIDATES
        fewest = guards ^ ((bits + CANDIDATES) & GUARDS)
        if fewest:
            return fewest


_PLACES = [tuple(place + 1 for place in range(9) if bits >> place & 1) for bits in range(512)]


def options(state: int, field: int) -> list[int]:
    """The positions of the candidates that could meet one constraint."""
    start = field * WIDTH
    return [start + place for place in _PLACES[state >> start & 511]]


def top_field(guards: int) -> int:
    return guards.bit_length() // WIDTH - 1

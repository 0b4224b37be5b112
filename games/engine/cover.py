"""Sudoku as an exact cover, with the whole state in one integer, and the one search of it."""

from collections.abc import Callable, Iterator
from functools import lru_cache, reduce
from operator import and_, getitem, or_

from games.engine.errors import BadPuzzle
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK

WIDTH = 10

_PLACES = [tuple(place + 1 for place in range(9) if bits >> place & 1) for bits in range(512)]

# Dead ends before the search starts to learn from them, which makes each guess dearer.
PATIENCE = 200

# From a settled state and the candidates placed on the way to it, to the state without the
# candidates that some further rule forbids. None is a contradiction.
Prune = Callable[[int, int], int | None]


class Cover:
    """The tables for one geometry's units. It knows nothing of cages. Get one from `cover_of`."""

    def __init__(self, geometry: Geometry) -> None:
        self.geometry = geometry
        size, digits = geometry.size, geometry.digits
        # The bits of one section. Regions, columns, rows and cells have one each, in that order.
        self.section = size * size * WIDTH
        # For each of `geometry.units`, the field of its digit 1. Its other digits follow.
        self.unit_fields = tuple(
            (section * size + number) * size
            for section in (2, 1, 0, 4)
            for number in range(size if section < 4 else len(geometry.diagonals))
        )
        units = geometry.region_units + geometry.columns + geometry.rows
        # Each constraint's candidates as (cell, digit), from the lowest field to the highest.
        constraints = [
            *([(cell, digit) for cell in unit] for unit in units for digit in digits),
            *([(cell, digit) for digit in digits] for cell in geometry.cells),
            *([(cell, digit) for cell in unit] for unit in geometry.diagonals for digit in digits),
        ]
        self.fields = len(constraints)
        lowest_bits = ((1 << self.fields * WIDTH) - 1) // ((1 << WIDTH) - 1)
        self.guards = lowest_bits * 512
        self.candidates = lowest_bits * 511
        self.empty_grid = self.guards | lowest_bits * ((1 << size) - 1)
        self.region_guards = self.guards & (1 << self.section) - 1
        self.cell_guards = self.region_guards << 3 * self.section
        self.candidate_at = {
            field * WIDTH + place + 1: candidate
            for field, candidates in enumerate(constraints)
            for place, candidate in enumerate(candidates)
        }
        # `state & place[cell][digit]` places a candidate; `state & remove[cell][digit]` drops it.
        self.place, self.remove = self._masks(constraints)
        self.place_at = {
            position: self.place[cell][digit]
            for position, (cell, digit) in self.candidate_at.items()
        }

    def _masks(
        self, constraints: list[list[tuple[int, str]]]
    ) -> tuple[list[dict[str, int]], list[dict[str, int]]]:
        cells, digits, empty = self.geometry.cells, self.geometry.digits, self.empty_grid
        own = [dict.fromkeys(digits, 0) for _ in cells]
        for position, (cell, digit) in self.candidate_at.items():
            own[cell][digit] |= 1 << position - 1
        place = [dict.fromkeys(BLANK + digits, empty) for _ in cells]
        for field, candidates in enumerate(constraints):
            met = reduce(or_, [own[cell][d] for cell, d in candidates], 512 << field * WIDTH)
            left = empty ^ met
            for cell, digit in candidates:
                place[cell][digit] &= left
        return place, [{digit: empty ^ bits for digit, bits in row.items()} for row in own]

    def load(self, grid: str) -> int:
        """The state with the grid's digits placed. It means nothing if two of them clash."""
        return reduce(and_, map(getitem, self.place, grid))

    def blanks(self, state: int) -> int:
        return (state & self.cell_guards).bit_count()

    def is_single(self, state: int, cell: int) -> bool:
        """Whether the cell has exactly one candidate."""
        return (state >> 3 * self.section + cell * WIDTH & 511).bit_count() == 1

    def has_clash(self, grid: str, state: int) -> bool:
        """Whether more constraints are open than the blanks have, so two digits share one."""
        own = 4 * grid.count(BLANK)
        for diagonal in self.geometry.diagonals:
            own += sum(grid[cell] == BLANK for cell in diagonal)
        return (state & self.guards).bit_count() != own

    def fill(self, grid: str, placed: int) -> str:
        """The grid with the candidates in `placed` written in."""
        digits = list(grid)
        candidate_at, place_at = self.candidate_at, self.place_at
        while placed:
            position = placed.bit_length()
            cell, digits[cell] = candidate_at[position]
            placed &= place_at[position]
        return "".join(digits)

    def settle(self, state: int, placed: int = 0) -> tuple[int, int, int]:
        """Place singles until there are none, or until a constraint has no candidate left.

        Returns the state (0 once solved), `placed` with a bit added for each placed candidate,
        and the guards of the constraints that cannot be met.
        """
        all_guards, candidates, place_at = self.guards, self.candidates, self.place_at
        while state:
            guards = state & all_guards
            bits = state ^ guards
            less = bits + candidates
            alive = less & all_guards
            if alive != guards:
                return state, placed, guards ^ alive
            singles = guards ^ (((bits & less) + candidates) & all_guards)
            if not singles:
                break
            forced = bits & (singles - (singles >> 9))
            placed |= forced
            while forced:
                # Of two singles that are rivals one is dropped here, and its field is found empty.
                mask = place_at[forced.bit_length()]
                state &= mask
                forced &= mask
        return state, placed, 0

    def narrowest(self, state: int) -> int:
        """The guards of the open constraints with the fewest candidates, in a settled state."""
        all_guards, candidates = self.guards, self.candidates
        guards = state & all_guards
        bits = state ^ guards
        bits &= bits + candidates
        while True:
            bits &= bits + candidates
            fewest = guards ^ ((bits + candidates) & all_guards)
            if fewest:
                return fewest


def cover_of(geometry: Geometry) -> Cover:
    """A killer has the classic cover, from which its cages only remove candidates."""
    if geometry is CLASSIC or geometry.variant in ("classic", "killer"):
        return CLASSIC_COVER
    return _cached_cover(geometry)


# A cover takes 750 KB, and each jigsaw has its own.
_cached_cover = lru_cache(maxsize=12)(Cover)


def options(state: int, field: int) -> list[int]:
    """The positions of the candidates that could meet one constraint."""
    start = field * WIDTH
    return [start + place for place in _PLACES[state >> start & 511]]


def top_field(guards: int) -> int:
    return guards.bit_length() // WIDTH - 1


CLASSIC_COVER = Cover(CLASSIC)


class Budget:
    """Work is counted and not timed, so that a verdict is the same on every machine."""

    def __init__(self, work: int) -> None:
        self.left = work

    def spend(self, work: int = 1) -> None:
        self.left -= work
        if self.left < 0:
            raise BadPuzzle("undecided")


def search(
    state: int,
    cover: Cover,
    budget: Budget | None = None,
    prune: Prune | None = None,
) -> Iterator[int]:
    """Yield each solution of a state, as the bits of the candidates that it places."""
    settle, place_at = cover.settle, cover.place_at
    stack = [(state, 0)]
    dead_ends = 0
    blame: dict[int, int] = {}
    while stack:
        if budget:
            budget.spend()
        state, placed, unmet = settle(*stack.pop())
        if unmet:
            dead_ends += 1
            if dead_ends > PATIENCE:
                _add_blame(blame, unmet)
        elif prune and (pruned := prune(state, placed)) != state:
            if pruned is not None:
                stack.append((pruned, placed))
        elif not state:
            yield placed
        else:
            guesses = options(state, _field_to_guess(state, blame, cover))
            stack += [(state & place_at[at], placed | 1 << at - 1) for at in guesses]


def _add_blame(blame: dict[int, int], unmet: int) -> None:
    while unmet:
        field = top_field(unmet)
        blame[field] = blame.get(field, 0) + 1
        unmet ^= 1 << unmet.bit_length() - 1


def _field_to_guess(state: int, blame: dict[int, int], cover: Cover) -> int:
    """The narrowest constraint, unless another has more blame for each of its candidates.

    A sparse grid can hide a contradiction in one corner. Guessing only at the narrowest places
    would find it anew under each of millions of harmless guesses elsewhere.
    """
    best = top_field(cover.narrowest(state))
    most = 0.5
    for field, count in blame.items():
        # No blame can win that is not above the best so far with two candidates, the fewest.
        if count > most * 2:
            width = (state >> field * WIDTH & 511).bit_count()
            if width and count > most * width:
                best, most = field, count / width
    return best

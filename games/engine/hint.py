"""What to tell a player next, from their digits, and which earlier steps that depends on."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace

from games.engine.geometry import CLASSIC, Geometry
from games.engine.grid import BLANK
from games.engine.killer.sums import combinations_in, fit, fit_different
from games.engine.techniques import cages, next_step
from games.engine.techniques.board import Board
from games.engine.techniques.masks import DIGITS_IN, mask_of, members
from games.engine.techniques.step import Candidate, Step
from games.engine.techniques.uniqueness import bug_plus_one_steps

Notes = Sequence[Collection[int]]


def needed_steps(grid: str, earlier: Sequence[Step], step: Step, geometry: Geometry) -> list[Step]:
    """Those of the earlier eliminations without which the step, or one that it needs, fails."""
    board = Board.from_grid(grid, geometry=geometry)
    boards_before = []
    for one in earlier:
        boards_before.append(board.copy())
        board.apply(one)
    needed: list[Step] = []
    for one, before in zip(reversed(earlier), reversed(boards_before), strict=True):
        if not _all_hold(before, [*needed, step]):
            needed.insert(0, one)
    return needed


def holds(step: Step, board: Board) -> bool:
    """Whether a step's premises are true on a board with more candidates than it was found on."""
    return _PREMISES[step.technique](step, board)


def restate(step: Step, board: Board) -> Step:
    """A step that holds on this board, marking every place that its digit has in the pattern."""
    if isinstance(step, cages.CageStep):
        return _with_sums_redone(step, board)
    places = board.places[step.digits[0]]
    if _PREMISES[step.technique] is _covered:
        bases, _covers = _bases_and_covers(step, board)
        return replace(step, cells=members(places & bases))
    if step.technique == "empty_rectangle":
        return replace(
            step, cells=step.cells[:2] + members(places & board.masks.in_unit[step.units[0]])
        )
    return step


def _with_sums_redone(step: cages.CageStep, board: Board) -> Step:
    """More candidates may allow more combinations, and the reason must name them all."""
    options = tuple(board.options[cell] for cell in step.cells)
    different = bool(step.combinations)
    if different:
        step = replace(step, combinations=combinations_in(fit_different(options, step.total)[1]))
    if step.technique == "cage_locked":
        return step
    kept = {digit for digits in fit(options, step.total, different) for digit in DIGITS_IN[digits]}
    return replace(step, digits=tuple(sorted(kept)))


def _all_hold(board: Board, steps: Iterable[Step]) -> bool:
    for step in steps:
        if not holds(step, board):
            return False
        board.apply(step)
    return True


def _fits_only(board: Board, digit: int, unit: int, cells: Iterable[int]) -> bool:
    return not board.places[digit] & board.masks.in_unit[unit] & ~mask_of(cells)


def _take_only(board: Board, cells: Iterable[int], digits: Iterable[int]) -> bool:
    allowed = set(digits)
    return all(allowed.issuperset(board.candidates(cell)) for cell in cells)


def _hidden(step: Step, board: Board) -> bool:
    return all(_fits_only(board, digit, step.units[0], step.cells) for digit in step.digits)


def _naked(step: Step, board: Board) -> bool:
    return _take_only(board, step.cells, step.digits)


def _bases_and_covers(step: Step, board: Board) -> tuple[int, int]:
    """The cells of the first half of the step's units, and those of the second half."""
    half = len(step.units) // 2
    cells = [board.masks.in_unit[unit] for unit in step.units]
    return sum(cells[:half]), sum(cells[half:])


def _covered(step: Step, board: Board) -> bool:
    bases, covers = _bases_and_covers(step, board)
    return not board.places[step.digits[0]] & bases & ~covers


def _two_links(step: Step, board: Board) -> bool:
    links = zip(step.units[:2], (step.cells[:2], step.cells[2:]), strict=True)
    return all(_fits_only(board, step.digits[0], unit, cells) for unit, cells in links)


def _empty_rectangle(step: Step, board: Board) -> bool:
    box, arm, other_arm, line = step.units
    digit, cross = step.digits[0], {*board.masks.units[arm], *board.masks.units[other_arm]}
    return _fits_only(board, digit, box, cross) and _fits_only(board, digit, line, step.cells[:2])


def _wing(step: Step, board: Board) -> bool:
    x, y, z = step.digits
    in_pivot = (x, y, z) if step.technique == "xyz_wing" else (x, y)
    allowed = zip(step.cells, (in_pivot, (x, z), (y, z)), strict=True)
    return all(_take_only(board, [cell], digits) for cell, digits in allowed)


def _w_wing(step: Step, board: Board) -> bool:
    linked = _fits_only(board, step.digits[0], step.units[0], step.cells[2:])
    return linked and _take_only(board, step.cells[:2], step.digits)


def _unique_rectangle(step: Step, board: Board) -> bool:
    pair, extras = step.digits[:2], step.digits[2:]
    floor, roof, partners = step.cells[:2], step.cells[2:4], step.cells[4:]
    if step.variant == "type_5":
        seen = board.masks.seen_by_all(c for c in step.cells if extras[0] in board.candidates(c))
        sees_all = all(seen >> cell & 1 for cell, _digit in step.eliminations)
        return sees_all and _take_only(board, step.cells, step.digits)
    if not _take_only(board, floor, pair):
        return False
    if step.variant == "type_1":
        return _take_only(board, roof[:1], pair)
    if step.variant == "type_4":
        return _fits_only(board, pair[0], step.units[0], roof)
    return _take_only(board, roof, step.digits) and _take_only(board, partners, extras)


def _bug_plus_one(step: Step, board: Board) -> bool:
    return step in bug_plus_one_steps(board)


def _colouring(step: Step, board: Board) -> bool:
    """Every coloured cell must still be linked to the first, through the others."""
    links = [
        {first, second}
        for _unit, first, second in board.conjugates[step.digits[0]]
        if first in step.cells and second in step.cells
    ]
    reached = {step.cells[0]}
    while joining := [link for link in links if len(link & reached) == 1]:
        reached.update(*joining)
    return len(reached) == len(step.cells)


def _chain(step: Step, board: Board) -> bool:
    strong_links = zip(step.chain[::2], step.chain[1::2], strict=True)
    return all(_one_is_true(board, first + second) for first, second in strong_links)


def _one_is_true(board: Board, candidates: tuple[Candidate, ...]) -> bool:
    """Whether these are all that a cell has, or all the places that a digit has in a unit."""
    cells = {cell for cell, _digit in candidates}
    if len(cells) == 1:
        return _take_only(board, cells, (digit for _cell, digit in candidates))
    cell, digit = candidates[0]
    in_unit, units = board.masks.in_unit, board.masks.units_at[cell]
    return any(board.places[digit] & in_unit[unit] == mask_of(cells) for unit in units)


_PREMISES: dict[str, Callable[[Step, Board], bool]] = {
    **dict.fromkeys(("hidden_single", "hidden_pair", "hidden_triple", "hidden_quad"), _hidden),
    **dict.fromkeys(("naked_single", "naked_pair", "naked_triple", "naked_quad"), _naked),
    **dict.fromkeys(("pointing", "claiming", "x_wing", "swordfish", "jellyfish"), _covered),
    **dict.fromkeys(("skyscraper", "two_string_kite"), _two_links),
    "empty_rectangle": _empty_rectangle,
    **dict.fromkeys(("xy_wing", "xyz_wing"), _wing),
    "w_wing": _w_wing,
    "unique_rectangle": _unique_rectangle,
    "bug_plus_one": _bug_plus_one,
    "simple_colouring": _colouring,
    **dict.fromkeys(("x_chain", "xy_chain", "alternating_chain"), _chain),
    **dict.fromkeys(cages.NAMES, cages.holds),
}


@dataclass(frozen=True)
class WrongDigit:
    cell: int
    digit: int


@dataclass(frozen=True)
class MissingNote:
    """The player had noted the cell's answer, and took it out by hand."""

    cell: int
    digit: int


@dataclass(frozen=True)
class Deduction:
    """`candidates` are those that the digits leave, once the steps of `rests_on` are made."""

    step: Step
    candidates: list[tuple[int, ...]]
    # In order: each follows from the digits and those before it.
    rests_on: tuple["Deduction", ...] = ()


@dataclass(frozen=True)
class Reveal:
    """No named technique applies, which only a puzzle from outside can come to."""

    cell: int
    digit: int


Hint = WrongDigit | MissingNote | Deduction | Reveal


def wrong_cells(grid: str, answer: str) -> list[int]:
    return [cell for cell, digit in enumerate(grid) if digit not in (BLANK, answer[cell])]


def find_hint(
    grid: str,
    notes: Notes,
    answer: str,
    taken_out: Collection[Candidate] = (),
    geometry: Geometry = CLASSIC,
) -> Hint:
    """For a board that is not solved. Mistakes come first: reasoning from one leads anywhere.

    `taken_out` holds the notes that the player wrote and then removed by hand.
    """
    if wrong := wrong_cells(grid, answer):
        return WrongDigit(wrong[0], int(grid[wrong[0]]))
    blanks = [cell for cell in geometry.cells if grid[cell] == BLANK]
    for cell in blanks:
        digit = int(answer[cell])
        if (cell, digit) in taken_out and _lacks(notes[cell], digit):
            return MissingNote(cell, digit)
    board = Board.from_grid(grid, geometry=geometry)
    passed_over: list[Step] = []
    while step := next_step(board):
        if not _already_made(step, notes):
            return deduction(grid, needed_steps(grid, passed_over, step, geometry), step, geometry)
        passed_over.append(step)
        board.apply(step)
    return reveal(board, answer)


def reveal(board: Board, answer: str) -> Reveal:
    """The answer of a cell with the fewest candidates, where a trial is most likely to be right."""
    blanks = [cell for cell in board.geometry.cells if board.grid[cell] == BLANK]
    cell = min(blanks, key=lambda blank: len(board.candidates(blank)))
    return Reveal(cell, int(answer[cell]))


def _already_made(step: Step, notes: Notes) -> bool:
    if step.placements:
        return False
    return all(_lacks(notes[cell], digit) for cell, digit in step.eliminations)


def _lacks(noted: Collection[int], digit: int) -> bool:
    """A cell without notes says nothing about any digit."""
    return bool(noted) and digit not in noted


def deduction(grid: str, needed: list[Step], step: Step, geometry: Geometry) -> Deduction:
    """The step, stated for the candidates that are left once only the needed steps are made."""
    board = Board.from_grid(grid, geometry=geometry)
    rests_on = []
    for earlier in needed:
        rests_on.append(Deduction(restate(earlier, board), _candidates(board)))
        board.apply(earlier)
    return Deduction(restate(step, board), _candidates(board), tuple(rests_on))


def _candidates(board: Board) -> list[tuple[int, ...]]:
    return [board.candidates(cell) for cell in board.geometry.cells]

"""The techniques of a killer: combinations, digits locked in a cage, and the rule of 45."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.grid import BLANK
from games.engine.killer.sums import (
    DIGITS_IN,
    REACH,
    combinations_in,
    fit,
    fit_different,
    in_every,
    leftovers,
    shares,
)
from games.engine.levels import Tier
from games.engine.techniques.board import Board
from games.engine.techniques.masks import mask_of
from games.engine.techniques.step import Candidate, Step

NAMES = ("cage_combinations", "rule_of_45", "cage_locked")

Moves = tuple[tuple[Candidate, ...], tuple[Candidate, ...]]


@dataclass(frozen=True)
class CageStep(Step):
    """`cells` are empty and add up to `total`, by one of `combinations` if they all differ."""

    total: int = 0
    # The numbers that `total` is worked out from: first the sum of the cage, or those of `cages`.
    terms: tuple[int, ...] = ()
    combinations: tuple[tuple[int, ...], ...] = ()


def cage_combination_steps(board: Board) -> Iterator[Step]:
    """`cells` are what is left of `cages[0]`. Candidates with no part in a combination go.

    The cage with the fewest combinations comes first.
    """
    for at, cells, total, kept, family in _open_cages(board):
        placements, eliminations = _moves(board, cells, kept)
        if placements or eliminations:
            yield CageStep(
                "cage_combinations",
                placements,
                eliminations,
                cells,
                _digits(kept),
                cages=(at,),
                total=total,
                terms=(board.geometry.cages[at].sum,),
                combinations=combinations_in(family),
            )


def cage_locked_steps(board: Board) -> Iterator[Step]:
    """Every combination for `cells`, which are what is left of `cages[0]`, has `digits[0]`.

    So it leaves each cell that sees all its places in the cage. If it has one place, it goes there.
    """
    for at, cells, total, _kept, family in _open_cages(board):
        for digit in in_every(family):
            places = [cell for cell in cells if board.options[cell] >> digit - 1 & 1]
            gone = board.holding(digit, board.masks.seen_by_all(places) & ~mask_of(cells))
            placements = ((places[0], digit),) if len(places) == 1 else ()
            if placements or gone:
                yield CageStep(
                    "cage_locked",
                    placements,
                    () if placements else gone,
                    cells,
                    (digit,),
                    cages=(at,),
                    total=total,
                    terms=(board.geometry.cages[at].sum,),
                    combinations=combinations_in(family),
                )


def rule_of_45_steps(board: Board, tier: Tier | None = None) -> Iterator[Step]:
    """`units` add up to 45 each, which gives the `total` of `cells`, the "innies" or "outies".

    `terms` has what each of `cages` gives, then each other digit that is placed in the units.
    Innies make what the terms fall short by, and outies what they are over by.
    With a `tier`, only the steps of that tier are found.
    """
    grid, cages, options = board.grid, board.geometry.cages, board.options
    for reach in REACH if tier is None else (tier,):
        for leftover in leftovers(grid, cages, reach):
            kind, area, cells, total, different = leftover
            before = tuple([options[cell] for cell in cells])
            kept = fit(before, total, different)
            if not kept[0] or (kept == before and len(cells) > 1):
                continue
            counted = shares(leftover, grid, cages)
            caged = {cell for at in counted for cell in cages[at].cells}
            loose = [int(grid[cell]) for cell in area.cells if cell not in caged]
            yield CageStep(
                "rule_of_45",
                *_moves(board, cells, kept),
                cells,
                _digits(kept),
                area.units,
                variant=kind,
                cages=tuple(counted),
                total=total,
                terms=(*counted.values(), *filter(None, loose)),
                combinations=combinations_in(fit_different(before, total)[1]) if different else (),
            )


def holds(step: Step, board: Board) -> bool:
    """Whether the step's argument stands on a board with the same digits but more candidates."""
    assert isinstance(step, CageStep)
    options = tuple([board.options[cell] for cell in step.cells])
    if step.technique == "cage_locked":
        digit = step.digits[0]
        places = [cell for cell in step.cells if digit in board.candidates(cell)]
        seen = board.masks.seen_by_all(places)
        return (
            digit in in_every(fit_different(options, step.total)[1])
            and all(places == [cell] for cell, _digit in step.placements)
            and all(seen >> cell & 1 for cell, _digit in step.eliminations)
        )
    kept = dict(zip(step.cells, fit(options, step.total, bool(step.combinations)), strict=True))
    return not any(digit in DIGITS_IN[kept[cell]] for cell, digit in step.eliminations)


def _open_cages(board: Board) -> list[tuple[int, tuple[int, ...], int, tuple[int, ...], int]]:
    """Each cage's index, empty cells, their total, the candidates that fit and the combinations."""
    grid, options = board.grid, board.options
    found = []
    for at, cage in enumerate(board.geometry.cages):
        (total, cells), free = cage, 511
        for cell in cage.cells:
            if grid[cell] != BLANK:
                digit = int(grid[cell])
                total -= digit
                free &= ~(1 << digit - 1)
                cells = tuple([other for other in cells if other != cell])
        if cells:
            kept, family = fit_different(tuple([options[cell] & free for cell in cells]), total)
            if family:
                found.append((at, cells, total, kept, family))
    return sorted(found, key=lambda cage: (cage[4].bit_count(), len(cage[1])))


def _moves(board: Board, cells: tuple[int, ...], kept: tuple[int, ...]) -> Moves:
    """The placement if there is just one cell, else the eliminations."""
    if len(cells) == 1:
        return ((cells[0], kept[0].bit_length()),), ()
    return (), tuple(
        (cell, digit)
        for cell, digits in zip(cells, kept, strict=True)
        for digit in DIGITS_IN[board.options[cell] ^ digits]
    )


def _digits(kept: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted({digit for digits in kept for digit in DIGITS_IN[digits]}))

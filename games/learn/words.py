"""Puts a step into the three stages of a hint: where to look, why, and the move."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.geometry import CLASSIC, Geometry
from games.engine.techniques.masks import masks_of
from games.engine.techniques.step import Step
from games.learn.names import (
    all_of,
    cages_name,
    cell_codes,
    cell_name,
    units_name,
)
from games.learn.reasons import node_code, reason

# Where a technique's search starts, as indices into its step's units. The rest start from boxes.
_STARTS = {
    "x_wing": (0, 1),
    "swordfish": (0, 1, 2),
    "jellyfish": (0, 1, 2, 3),
    "skyscraper": (0, 1),
    "two_string_kite": (0, 1),
    "empty_rectangle": (0, 3),
}
# Shading more boxes than this would no longer narrow the search.
MAX_BOXES = 4


@dataclass(frozen=True)
class Explanation:
    where: str
    why: str
    move: str
    area: tuple[int, ...]  # the cells that `where` names


def explain(step: Step, geometry: Geometry = CLASSIC) -> Explanation:
    """In the active language. `why` takes it that `step.cells` are marked on the board."""
    if step.cages and not step.units:
        where = _("Look at %(units)s.") % {"units": cages_name(step.cages, geometry)}
        groups = [geometry.cages[cage].cells for cage in step.cages]
    else:
        units = _units_to_search(step, geometry)
        where, groups = _where(step, units, geometry), [geometry.units[unit] for unit in units]
    area = tuple(sorted({cell for group in groups for cell in group}))
    return Explanation(where, reason(step, geometry), _move(step, geometry), area)


def inferences(step: Step, geometry: Geometry) -> list[str]:
    """The links of the step's chain, one sentence each."""
    sentences = (
        _("If %(first)s is not %(x)d, then %(last)s is %(y)d."),
        _("If %(first)s is %(x)d, then %(last)s is not %(y)d."),
    )
    return [
        sentences[at % 2]
        % {
            "first": node_code(one, geometry),
            "x": one[0][1],
            "last": node_code(other, geometry),
            "y": other[0][1],
        }
        for at, (one, other) in enumerate(pairwise(step.chain))
    ]


def _units_to_search(step: Step, geometry: Geometry) -> list[int]:
    if step.technique == "rule_of_45":
        return list(step.units)
    if step.technique in _STARTS:
        return [step.units[at] for at in _STARTS[step.technique]]
    if step.units and set(step.cells) <= set(geometry.units[step.units[0]]):
        return [step.units[0]]
    boxes = _boxes(step.cells, geometry)
    return boxes if len(boxes) <= MAX_BOXES else _boxes((step.cells[0], step.cells[-1]), geometry)


def _boxes(cells: Iterable[int], geometry: Geometry) -> list[int]:
    return sorted({masks_of(geometry).units_at[cell][2] for cell in cells})


def _where(step: Step, units: list[int], geometry: Geometry) -> str:
    facts = {"units": units_name(units, geometry), "digit": step.digits[0]}
    if step.technique == "rule_of_45":
        return _("Add up the cages in %(units)s.") % facts
    if step.placements:
        return _("Look at %(units)s.") % facts
    if len(step.digits) == 1:
        return _("Look at where %(digit)d can go, starting with %(units)s.") % facts
    return _("Look at what each empty cell can be, starting with %(units)s.") % facts


def _move(step: Step, geometry: Geometry) -> str:
    if not step.placements:
        return _("Cross out %(candidates)s.") % {"candidates": _removals(step, geometry)}
    cell, digit = step.placements[0]
    facts = {"digit": digit, "cell": cell_name(cell, geometry)}
    if not step.eliminations:
        return _("Put %(digit)d in %(cell)s.") % facts
    facts["candidates"] = _removals(step, geometry)
    return _("Cross out %(candidates)s. Then %(digit)d must go in %(cell)s.") % facts


def _removals(step: Step, geometry: Geometry) -> str:
    by_cell = _blocks(step.eliminations)
    by_digit = [pair[::-1] for pair in _blocks((digit, cell) for cell, digit in step.eliminations)]
    removals = [
        _("%(digits)s in %(cells)s")
        % {"digits": all_of(digits), "cells": cell_codes(cells, geometry)}
        for cells, digits in min(by_cell, by_digit, key=len)
    ]
    return pgettext("between lists", "; ").join(removals)


def _blocks(pairs: Iterable[tuple[int, int]]) -> list[tuple[tuple[int, ...], tuple[int, ...]]]:
    """Gather the first members of the pairs that go with the same second members."""
    partners: dict[int, list[int]] = {}
    for first, second in sorted(pairs):
        partners.setdefault(first, []).append(second)
    blocks: dict[tuple[int, ...], list[int]] = {}
    for first, seconds in partners.items():
        blocks.setdefault(tuple(seconds), []).append(first)
    return [(tuple(firsts), seconds) for seconds, firsts in blocks.items()]

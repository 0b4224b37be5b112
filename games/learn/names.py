"""What players call techniques, cells, units and cages."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.geometry import Geometry
from games.learn.lessons import LESSONS


def technique_name(name: str) -> str:
    return _("Trial and error") if name == "trial" else str(LESSONS[name].name)


def step_title(technique: str) -> str:
    """A single is a beginner's first hint, so its title is no name that must be learnt."""
    plain = {"hidden_single": _("Only one place"), "naked_single": _("Only one digit")}
    return plain.get(technique) or technique_name(technique)


def cell_name(cell: int, geometry: Geometry) -> str:
    row, column = divmod(cell, geometry.size)
    return _("row %(row)d, column %(column)d") % {"row": row + 1, "column": column + 1}


def cell_code(cell: int, geometry: Geometry) -> str:
    """The short name that players use in every language, such as R4C7."""
    row, column = divmod(cell, geometry.size)
    return f"R{row + 1}C{column + 1}"


def unit_kind(unit: int, geometry: Geometry) -> str:
    """`unit` is an index into `geometry.units`."""
    block = "region" if geometry.variant == "jigsaw" else "box"
    return ("row", "column", block, "diagonal")[unit // geometry.size]


def unit_name(unit: int, geometry: Geometry) -> str:
    number, cells = unit % geometry.size, geometry.units[unit]
    match unit_kind(unit, geometry):
        case "row":
            return _("row %(number)d") % {"number": number + 1}
        case "column":
            return _("column %(number)d") % {"number": number + 1}
        case "box":
            return _box_name(cells, geometry.size)
        case "region":
            return _("the region at %(cell)s") % {"cell": cell_name(cells[0], geometry)}
    return (_("the diagonal from the top left"), _("the diagonal from the top right"))[number]


def _box_name(cells: tuple[int, ...], size: int) -> str:
    """By where it lies, since only practised players know the boxes' numbers."""
    names = (
        (_("the top left box"), _("the top middle box"), _("the top right box")),
        (_("the middle left box"), _("the centre box"), _("the middle right box")),
        (_("the bottom left box"), _("the bottom middle box"), _("the bottom right box")),
    )
    down, across = (
        0 if first == 0 else 2 if last == size - 1 else 1
        for first, last in zip(divmod(cells[0], size), divmod(cells[-1], size), strict=True)
    )
    return names[down][across]


def units_name(units: Iterable[int], geometry: Geometry) -> str:
    ordered = sorted(units)
    kinds = [unit_kind(unit, geometry) for unit in ordered]
    if len(kinds) > 1 and kinds[0] == kinds[-1]:
        numbers = all_of(unit % geometry.size + 1 for unit in ordered)
        match kinds[0]:
            case "row":
                return _("rows %(numbers)s") % {"numbers": numbers}
            case "column":
                return _("columns %(numbers)s") % {"numbers": numbers}
            case "region":
                first_cells = cell_codes((geometry.units[unit][0] for unit in ordered), geometry)
                return _("the regions at %(cells)s") % {"cells": first_cells}
    return all_of(unit_name(unit, geometry) for unit in ordered)


def cage_name(index: int, geometry: Geometry) -> str:
    """By its sum, and the cell in which that is written."""
    cage = geometry.cages[index]
    facts = {"sum": cage.sum, "cell": cell_name(cage.cells[0], geometry)}
    return _("the cage of %(sum)d at %(cell)s") % facts


def cages_name(indices: Iterable[int], geometry: Geometry) -> str:
    return all_of(cage_name(index, geometry) for index in indices)


def cell_codes(cells: Iterable[int], geometry: Geometry) -> str:
    return all_of(cell_code(cell, geometry) for cell in cells)


def all_of(items: Iterable[object]) -> str:
    return _listed(items, _("%(first)s and %(last)s"))


def one_of(items: Iterable[object]) -> str:
    return _listed(items, _("%(first)s or %(last)s"))


def _listed(items: Iterable[object], ending: str) -> str:
    *rest, last = map(str, items)
    return ending % {"first": in_turn(rest), "last": last} if rest else last


def in_turn(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)

"""What players call techniques, cells, units and cages."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.geometry import Geometry
from games.learn.lessons import LESSONS

# A unit's index divided by the size gives its kind. Rows and columns come before these.
_REGIONS, _DIAGONALS = 2, 3


def technique_name(name: str) -> str:
    return _("Trial and error") if name == "trial" else str(LESSONS[name].name)


def cell_name(cell: int, geometry: Geometry) -> str:
    row, column = divmod(cell, geometry.size)
    return _("row %(row)d, column %(column)d") % {"row": row + 1, "column": column + 1}


def cell_code(cell: int, geometry: Geometry) -> str:
    """The short name that players use in every language, such as R4C7."""
    row, column = divmod(cell, geometry.size)
    return f"R{row + 1}C{column + 1}"


def unit_name(unit: int, geometry: Geometry) -> str:
    """`unit` is an index into `geometry.units`."""
    kind, number = divmod(unit, geometry.size)
    if kind == _DIAGONALS:
        return (_("the diagonal from the top left"), _("the diagonal from the top right"))[number]
    if _is_irregular(kind, geometry):
        return _("the region at %(cell)s") % {"cell": cell_code(geometry.units[unit][0], geometry)}
    names = (_("row %(number)d"), _("column %(number)d"), _("box %(number)d"))
    return names[kind] % {"number": number + 1}


def units_name(units: Iterable[int], geometry: Geometry) -> str:
    ordered, size = sorted(units), geometry.size
    kind = ordered[0] // size
    if len(ordered) == 1 or ordered[-1] // size != kind or kind == _DIAGONALS:
        return all_of(unit_name(unit, geometry) for unit in ordered)
    if _is_irregular(kind, geometry):
        first_cells = cell_codes((geometry.units[unit][0] for unit in ordered), geometry)
        return _("the regions at %(cells)s") % {"cells": first_cells}
    names = (_("rows %(numbers)s"), _("columns %(numbers)s"), _("boxes %(numbers)s"))
    return names[kind] % {"numbers": all_of(unit % size + 1 for unit in ordered)}


def _is_irregular(kind: int, geometry: Geometry) -> bool:
    """Nobody could count a jigsaw's regions in order, so each is named by its first cell."""
    return kind == _REGIONS and geometry.variant == "jigsaw"


def cage_name(index: int, geometry: Geometry) -> str:
    """By its sum, and the cell in which that is written."""
    cage = geometry.cages[index]
    facts = {"sum": cage.sum, "cell": cell_code(cage.cells[0], geometry)}
    return _("the %(sum)d cage at %(cell)s") % facts


def cages_name(indices: Iterable[int], geometry: Geometry) -> str:
    return all_of(cage_name(index, geometry) for index in indices)


def cell_codes(cells: Iterable[int], geometry: Geometry) -> str:
    return all_of(cell_code(cell, geometry) for cell in cells)


def all_of(items: Iterable[object]) -> str:
    *rest, last = map(str, items)
    if not rest:
        return last
    return _("%(first)s and %(last)s") % {"first": in_turn(rest), "last": last}


def in_turn(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)

"""What players call techniques, cells and units."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.learn.lessons import LESSONS


def technique_name(name: str) -> str:
    return _("Trial and error") if name == "trial" else str(LESSONS[name].name)


def cell_name(cell: int) -> str:
    return _("row %(row)d, column %(column)d") % {"row": cell // 9 + 1, "column": cell % 9 + 1}


def cell_code(cell: int) -> str:
    """The short name that players use in every language, such as R4C7."""
    return f"R{cell // 9 + 1}C{cell % 9 + 1}"


def unit_name(unit: int) -> str:
    """`unit` is an index into `grid.UNITS`."""
    names = (_("row %(number)d"), _("column %(number)d"), _("box %(number)d"))
    return names[unit // 9] % {"number": unit % 9 + 1}


def units_name(units: Iterable[int]) -> str:
    ordered = sorted(units)
    kind = ordered[0] // 9
    if len(ordered) == 1 or ordered[-1] // 9 != kind:
        return all_of(map(unit_name, ordered))
    names = (_("rows %(numbers)s"), _("columns %(numbers)s"), _("boxes %(numbers)s"))
    return names[kind] % {"numbers": all_of(unit % 9 + 1 for unit in ordered)}


def cell_codes(cells: Iterable[int]) -> str:
    return all_of(map(cell_code, cells))


def all_of(items: Iterable[object]) -> str:
    *rest, last = map(str, items)
    if not rest:
        return last
    return _("%(first)s and %(last)s") % {"first": in_turn(rest), "last": last}


def in_turn(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)

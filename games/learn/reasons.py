"""Says why a step holds. Each technique's docstring gives the meaning of its step's fields."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.engine.geometry import CLASSIC, Geometry
from games.engine.techniques.step import Candidate, Step
from games.learn.cage_reasons import CAGE_REASONS
from games.learn.names import all_of, cell_code, cell_codes, in_turn, unit_name, units_name


def reason(step: Step, geometry: Geometry = CLASSIC) -> str:
    return _REASONS[step.technique](step, geometry)


def node_code(node: tuple[Candidate, ...], geometry: Geometry = CLASSIC) -> str:
    """A chain's cell, or the cells of a group with slashes between them."""
    return "/".join(cell_code(cell, geometry) for cell, _digit in node)


def _facts(step: Step, geometry: Geometry) -> dict[str, object]:
    """The step's digits x, y, z, its cells a, b, c, d and its units, as sentences name them."""
    cells = (cell_code(cell, geometry) for cell in step.cells)
    units = (unit_name(unit, geometry) for unit in step.units)
    return {
        "digit": step.digits[0],
        "digits": all_of(step.digits),
        "cells": cell_codes(step.cells, geometry),
        **dict(zip("xyz", step.digits, strict=False)),
        **dict(zip("abcd", cells, strict=False)),
        **dict(zip(("unit", "second", "third", "fourth"), units, strict=False)),
    }


def _hidden_single(step: Step, geometry: Geometry) -> str:
    return _(
        "There must be one %(digit)d in %(unit)s, and it is ruled out of every cell there but the "
        "marked one."
    ) % _facts(step, geometry)


def _naked_single(step: Step, geometry: Geometry) -> str:
    return _("Every digit but %(digit)d is ruled out of the marked cell, %(a)s.") % _facts(
        step, geometry
    )


def _locked(step: Step, geometry: Geometry) -> str:
    return _(
        "In %(unit)s, the %(digit)d fits only the marked cells. They all lie in %(second)s, so no "
        "other cell of %(second)s can be %(digit)d."
    ) % _facts(step, geometry)


def _naked_subset(step: Step, geometry: Geometry) -> str:
    return _(
        "The %(count)d marked cells can take only %(digits)s, so they use those up. No other cell "
        "of %(unit)s can have them."
    ) % (_facts(step, geometry) | {"count": len(step.cells)})


def _hidden_subset(step: Step, geometry: Geometry) -> str:
    return _(
        "In %(unit)s, the digits %(digits)s fit only the %(count)d marked cells. That leaves no "
        "room in those cells for any other digit."
    ) % (_facts(step, geometry) | {"count": len(step.cells)})


def _fish(step: Step, geometry: Geometry) -> str:
    size = len(step.units) // 2
    lines = {
        "bases": units_name(step.units[:size], geometry),
        "covers": units_name(step.units[size:], geometry),
    }
    return _(
        "In %(bases)s, the %(digit)d fits only the marked cells. That uses up the %(digit)ds of "
        "%(covers)s, so no other cell there can have one."
    ) % (_facts(step, geometry) | lines)


def _two_links(step: Step, geometry: Geometry) -> str:
    return _(
        "In %(unit)s and %(second)s, the %(digit)d fits only the marked cells. %(b)s and %(c)s "
        "share %(third)s and cannot both be %(digit)d, so %(a)s or %(d)s is."
    ) % _facts(step, geometry)


def _empty_rectangle(step: Step, geometry: Geometry) -> str:
    return _(
        "In %(fourth)s, the %(digit)d is in %(b)s or %(a)s. If it is in %(a)s, the %(digit)d of "
        "%(unit)s is pushed into %(third)s. Either way, %(target)s sees it."
    ) % (_facts(step, geometry) | {"target": cell_code(step.eliminations[0][0], geometry)})


def _xy_wing(step: Step, geometry: Geometry) -> str:
    return _(
        "%(a)s is %(x)d or %(y)d. If %(x)d, then %(b)s is %(z)d; if %(y)d, then %(c)s is %(z)d. "
        "So no cell that sees both of those can be %(z)d."
    ) % _facts(step, geometry)


def _xyz_wing(step: Step, geometry: Geometry) -> str:
    return _(
        "%(a)s is %(x)d, %(y)d or %(z)d. If %(x)d, then %(b)s is %(z)d; if %(y)d, then %(c)s is "
        "%(z)d. So one of the three is %(z)d, and no cell that sees them all can be."
    ) % _facts(step, geometry)


def _w_wing(step: Step, geometry: Geometry) -> str:
    return _(
        "%(a)s and %(b)s are each %(x)d or %(y)d. If both were %(x)d, %(unit)s would have no place "
        "for %(x)d. So one is %(y)d, and no cell that sees both can be."
    ) % _facts(step, geometry)


def _unique_rectangle(step: Step, geometry: Geometry) -> str:
    sentences = {
        "type_1": _(
            "If all four marked cells were %(x)d or %(y)d, they could swap and give two "
            "solutions. Only %(d)s can be anything else, so it must."
        ),
        "type_2": _(
            "Four corners of only %(x)d and %(y)d would give two solutions. So %(c)s or %(d)s is "
            "%(z)d, and no cell that sees both can be."
        ),
        "type_3": _(
            "Four corners of only %(x)d and %(y)d would give two solutions, so %(c)s or %(d)s is "
            "something else. With %(partners)s, that uses up %(extras)s in %(unit)s."
        ),
        "type_4": _(
            "In %(unit)s, the %(x)d must be in %(c)s or %(d)s. If the other were %(y)d, the four "
            "marked cells could swap digits and give two solutions."
        ),
        "type_5": _(
            "Four corners of only %(x)d and %(y)d would give two solutions. So one corner is "
            "%(z)d, and no cell that sees every marked %(z)d can be."
        ),
        "forced": _(
            "If %(d)s were %(x)d, that would force %(y)d into %(b)s and %(c)s, and %(x)d into "
            "%(a)s. The four could then swap digits and give two solutions."
        ),
    }
    facts = _facts(step, geometry)
    if step.variant == "type_3":
        facts |= {
            "partners": cell_codes(step.cells[4:], geometry),
            "extras": all_of(step.digits[2:]),
        }
    return sentences[step.variant] % facts


def _bug_plus_one(step: Step, geometry: Geometry) -> str:
    return _(
        "Only %(a)s has three candidates. Without its %(digit)d, all candidates would pair off, "
        "leaving two solutions or none. This puzzle has exactly one."
    ) % _facts(step, geometry)


def _colouring(step: Step, geometry: Geometry) -> str:
    sentences = {
        "wrap": _(
            "The marked %(digit)ds pair off, so either (%(one)s) or (%(other)s) are all right. The "
            "first group would put %(digit)d in %(unit)s twice."
        ),
        "trap": _(
            "The marked %(digit)ds pair off, so either (%(one)s) or (%(other)s) are all right. No "
            "cell that sees both groups can be %(digit)d."
        ),
    }
    one, other = (in_turn(cell_code(cell, geometry) for cell in cells) for cells in step.colours)
    return sentences[step.variant] % (_facts(step, geometry) | {"one": one, "other": other})


def _chain(step: Step, geometry: Geometry) -> str:
    first, last = step.chain[0], step.chain[-1]
    facts = {
        "first": node_code(first, geometry),
        "last": node_code(last, geometry),
        "x": first[0][1],
        "y": last[0][1],
        "forced": in_turn(f"{node_code(node, geometry)}={node[0][1]}" for node in step.chain[1::2]),
    }
    if facts["x"] == facts["y"]:
        sentence = _(
            "If %(first)s is not %(x)d, that forces %(forced)s. So %(first)s or %(last)s is "
            "%(x)d, and no cell that sees both can be."
        )
    else:
        sentence = _(
            "If %(first)s is not %(x)d, that forces %(forced)s. So %(first)s is %(x)d or %(last)s "
            "is %(y)d, and whatever clashes with both is wrong."
        )
    return sentence % facts


_REASONS: dict[str, Callable[[Step, Geometry], str]] = {
    "hidden_single": _hidden_single,
    "naked_single": _naked_single,
    **dict.fromkeys(("pointing", "claiming"), _locked),
    **dict.fromkeys(("naked_pair", "naked_triple", "naked_quad"), _naked_subset),
    **dict.fromkeys(("hidden_pair", "hidden_triple", "hidden_quad"), _hidden_subset),
    **dict.fromkeys(("x_wing", "swordfish", "jellyfish"), _fish),
    **dict.fromkeys(("skyscraper", "two_string_kite"), _two_links),
    "empty_rectangle": _empty_rectangle,
    "xy_wing": _xy_wing,
    "xyz_wing": _xyz_wing,
    "w_wing": _w_wing,
    "unique_rectangle": _unique_rectangle,
    "bug_plus_one": _bug_plus_one,
    "simple_colouring": _colouring,
    **dict.fromkeys(("x_chain", "xy_chain", "alternating_chain"), _chain),
    **CAGE_REASONS,
}

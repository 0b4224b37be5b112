"""Says why a step holds. Each technique's docstring gives the meaning of its step's fields."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from games.engine.techniques.step import Candidate, Step
from games.learn.names import all_of, cell_code, cell_codes, in_turn, unit_name, units_name


def reason(step: Step) -> str:
    return _REASONS[step.technique](step)


def node_code(node: tuple[Candidate, ...]) -> str:
    """A chain's cell, or the cells of a group with slashes between them."""
    return "/".join(cell_code(cell) for cell, _digit in node)


def _facts(step: Step) -> dict[str, object]:
    """The step's digits x, y, z, its cells a, b, c, d and its units, as sentences name them."""
    return {
        "digit": step.digits[0],
        "digits": all_of(step.digits),
        "cells": cell_codes(step.cells),
        **dict(zip("xyz", step.digits, strict=False)),
        **dict(zip("abcd", map(cell_code, step.cells), strict=False)),
        **dict(
            zip(("unit", "second", "third", "fourth"), map(unit_name, step.units), strict=False)
        ),
    }


def _hidden_single(step: Step) -> str:
    return _(
        "There must be one %(digit)d in %(unit)s, and it is ruled out of every cell there but the "
        "marked one."
    ) % _facts(step)


def _naked_single(step: Step) -> str:
    return _("Every digit but %(digit)d is ruled out of the marked cell, %(a)s.") % _facts(step)


def _locked(step: Step) -> str:
    return _(
        "In %(unit)s, the %(digit)d fits only the marked cells. They all lie in %(second)s, so no "
        "other cell of %(second)s can be %(digit)d."
    ) % _facts(step)


def _naked_subset(step: Step) -> str:
    return _(
        "The %(count)d marked cells can take only %(digits)s, so they use those up. No other cell "
        "of %(unit)s can have them."
    ) % (_facts(step) | {"count": len(step.cells)})


def _hidden_subset(step: Step) -> str:
    return _(
        "In %(unit)s, the digits %(digits)s fit only the %(count)d marked cells. That leaves no "
        "room in those cells for any other digit."
    ) % (_facts(step) | {"count": len(step.cells)})


def _fish(step: Step) -> str:
    size = len(step.units) // 2
    lines = {"bases": units_name(step.units[:size]), "covers": units_name(step.units[size:])}
    return _(
        "In %(bases)s, the %(digit)d fits only the marked cells. That uses up the %(digit)ds of "
        "%(covers)s, so no other cell there can have one."
    ) % (_facts(step) | lines)


def _two_links(step: Step) -> str:
    return _(
        "In %(unit)s and %(second)s, the %(digit)d fits only the marked cells. %(b)s and %(c)s "
        "share %(third)s and cannot both be %(digit)d, so %(a)s or %(d)s is."
    ) % _facts(step)


def _empty_rectangle(step: Step) -> str:
    return _(
        "In %(fourth)s, the %(digit)d is in %(b)s or %(a)s. If it is in %(a)s, the %(digit)d of "
        "%(unit)s is pushed into %(third)s. Either way, %(target)s sees it."
    ) % (_facts(step) | {"target": cell_code(step.eliminations[0][0])})


def _xy_wing(step: Step) -> str:
    return _(
        "%(a)s is %(x)d or %(y)d. If %(x)d, then %(b)s is %(z)d; if %(y)d, then %(c)s is %(z)d. "
        "So no cell that sees both of those can be %(z)d."
    ) % _facts(step)


def _xyz_wing(step: Step) -> str:
    return _(
        "%(a)s is %(x)d, %(y)d or %(z)d. If %(x)d, then %(b)s is %(z)d; if %(y)d, then %(c)s is "
        "%(z)d. So one of the three is %(z)d, and no cell that sees them all can be."
    ) % _facts(step)


def _w_wing(step: Step) -> str:
    return _(
        "%(a)s and %(b)s are each %(x)d or %(y)d. If both were %(x)d, %(unit)s would have no place "
        "for %(x)d. So one is %(y)d, and no cell that sees both can be."
    ) % _facts(step)


def _unique_rectangle(step: Step) -> str:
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
        "forced": _(
            "If %(d)s were %(x)d, that would force %(y)d into %(b)s and %(c)s, and %(x)d into "
            "%(a)s. The four could then swap digits and give two solutions."
        ),
    }
    facts = _facts(step)
    if step.variant == "type_3":
        facts |= {"partners": cell_codes(step.cells[4:]), "extras": all_of(step.digits[2:])}
    return sentences[step.variant] % facts


def _bug_plus_one(step: Step) -> str:
    return _(
        "Only %(a)s has three candidates. Without its %(digit)d, all candidates would pair off, "
        "leaving two solutions or none. This puzzle has exactly one."
    ) % _facts(step)


def _colouring(step: Step) -> str:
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
    one, other = (in_turn(map(cell_code, cells)) for cells in step.colours)
    return sentences[step.variant] % (_facts(step) | {"one": one, "other": other})


def _chain(step: Step) -> str:
    first, last = step.chain[0], step.chain[-1]
    facts = {
        "first": node_code(first),
        "last": node_code(last),
        "x": first[0][1],
        "y": last[0][1],
        "forced": in_turn(f"{node_code(node)}={node[0][1]}" for node in step.chain[1::2]),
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


_REASONS: dict[str, Callable[[Step], str]] = {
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
}

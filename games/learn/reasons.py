"""Says why a step holds. Each technique's docstring gives the meaning of its step's fields."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.geometry import Geometry
from games.engine.killer.sums import UNIT_TOTAL
from games.engine.techniques.cages import CageStep
from games.engine.techniques.step import Candidate, Step
from games.learn.names import (
    all_of,
    cell_code,
    cell_codes,
    cell_name,
    one_of,
    unit_kind,
    unit_name,
    units_name,
)

# A hidden single's, by the kind of its unit.
_ONLY_PLACE = {
    "row": gettext_lazy("In this row, only this cell can be %(digit)d."),
    "column": gettext_lazy("In this column, only this cell can be %(digit)d."),
    "box": gettext_lazy("In this box, only this cell can be %(digit)d."),
    "region": gettext_lazy("In this region, only this cell can be %(digit)d."),
    "diagonal": gettext_lazy("On this diagonal, only this cell can be %(digit)d."),
}
# By the techniques, or the subtypes of one, that share a sentence. They say "clashes with", which
# needs no lesson and is as true of a diagonal or a cage as of a row.
_SENTENCES = {
    "naked_single": gettext_lazy("This cell can only be %(digit)d. Every other digit is blocked."),
    "pointing claiming": gettext_lazy(
        "In %(unit)s, the %(digit)d must go in a marked cell. Those are all in %(second)s, so the "
        "rest of %(second)s cannot be %(digit)d."
    ),
    "naked_pair naked_triple naked_quad": gettext_lazy(
        "The %(count)d marked cells can only be %(choices)s, so they use those up. No other cell "
        "in %(unit)s can have them."
    ),
    "hidden_pair hidden_triple hidden_quad": gettext_lazy(
        "In %(unit)s, the digits %(digits)s fit only the %(count)d marked cells. That leaves no "
        "room in those cells for any other digit."
    ),
    "x_wing swordfish jellyfish": gettext_lazy(
        "In %(bases)s, each %(digit)d must go in a marked cell. That gives %(covers)s their "
        "%(digit)ds, so no other cell there can be %(digit)d."
    ),
    "skyscraper two_string_kite": gettext_lazy(
        "In %(lines)s, each %(digit)d must go in a marked cell. %(b)s and %(c)s cannot both be "
        "%(digit)d, so %(a)s or %(d)s is. Any %(digit)d that clashes with both is wrong."
    ),
    "empty_rectangle": gettext_lazy(
        "In %(fourth)s, the %(digit)d goes in %(b)s or %(a)s. If it is %(a)s, %(unit)s must have "
        "its %(digit)d in %(third)s. Either way, %(target)s cannot be %(digit)d."
    ),
    "xy_wing": gettext_lazy(
        "%(a)s is %(x)d or %(y)d. If it is %(x)d, %(b)s is %(z)d. If it is %(y)d, %(c)s is %(z)d. "
        "So any %(z)d that clashes with both of those is wrong."
    ),
    "xyz_wing": gettext_lazy(
        "%(a)s is %(x)d, %(y)d or %(z)d. If it is %(x)d, %(b)s is %(z)d. If it is %(y)d, %(c)s is "
        "%(z)d. So one of the three is %(z)d, and any %(z)d that clashes with them all is wrong."
    ),
    "w_wing": gettext_lazy(
        "%(a)s and %(b)s can only be %(x)d or %(y)d. If both were %(x)d, %(unit)s would have no "
        "room for its %(x)d. So one is %(y)d, and any %(y)d that clashes with both is wrong."
    ),
    "type_1": gettext_lazy(
        "If all four corners were %(x)d or %(y)d, they could swap and give two solutions. Only "
        "%(d)s can be something else, so it must be."
    ),
    "type_2": gettext_lazy(
        "If all four corners were %(x)d or %(y)d, they could swap and give two solutions. So %(c)s "
        "or %(d)s is %(z)d, and any %(z)d that clashes with both is wrong."
    ),
    "type_3": gettext_lazy(
        "If all four corners were %(x)d or %(y)d, they could swap and give two solutions. So %(c)s "
        "or %(d)s is something else. With %(partners)s, it uses up %(extras)s in %(unit)s."
    ),
    "type_4": gettext_lazy(
        "In %(unit)s, the %(x)d must be in %(c)s or %(d)s. If the other were %(y)d, the four "
        "marked cells could swap digits and give two solutions."
    ),
    "type_5": gettext_lazy(
        "If all four corners were %(x)d or %(y)d, they could swap and give two solutions. So one "
        "marked %(z)d is right, and any %(z)d that clashes with them all is wrong."
    ),
    "forced": gettext_lazy(
        "If %(d)s were %(x)d, that would force %(y)d into %(b)s and %(c)s, and %(x)d into %(a)s. "
        "The four could then swap digits and give two solutions."
    ),
    "bug_plus_one": gettext_lazy(
        "Only %(a)s has three digits left. Without its %(digit)d, the puzzle could not have just "
        "one solution."
    ),
    "wrap": gettext_lazy(
        "Of two linked %(digit)ds, just one is right. So %(digit)d goes in %(one)s, or else in "
        "%(other)s. The first group would put it in %(unit)s twice."
    ),
    "trap": gettext_lazy(
        "Of two linked %(digit)ds, just one is right. So %(digit)d goes in %(one)s, or else in "
        "%(other)s. Any %(digit)d that clashes with both groups is wrong."
    ),
}
_SENTENCE_OF = {name: text for names, text in _SENTENCES.items() for name in names.split()}


def reason(step: Step, geometry: Geometry) -> str:
    if isinstance(step, CageStep):
        return _cage_reason(step, geometry)
    if step.technique in ("x_chain", "xy_chain", "alternating_chain"):
        return _chain(step, geometry)
    if step.technique == "hidden_single":
        return _ONLY_PLACE[unit_kind(step.units[0], geometry)] % {"digit": step.digits[0]}
    subtype = step.variant if step.variant in _SENTENCE_OF else None
    return _SENTENCE_OF[subtype or step.technique] % _facts(step, geometry)


def node_code(node: tuple[Candidate, ...], geometry: Geometry) -> str:
    """A chain's cell, or the cells of a group with slashes between them."""
    return "/".join(cell_code(cell, geometry) for cell, _digit in node)


def _facts(step: Step, geometry: Geometry) -> dict[str, object]:
    """The step's digits x, y, z, its cells a, b, c, d and its units, as sentences name them."""
    cells = (cell_code(cell, geometry) for cell in step.cells)
    units = (unit_name(unit, geometry) for unit in step.units)
    facts: dict[str, object] = {
        "digit": step.digits[0],
        "digits": all_of(step.digits),
        "choices": one_of(step.digits),
        "count": len(step.cells),
        **dict(zip("xyz", step.digits, strict=False)),
        **dict(zip("abcd", cells, strict=False)),
        **dict(zip(("unit", "second", "third", "fourth"), units, strict=False)),
    }
    if step.technique in ("x_wing", "swordfish", "jellyfish"):
        size = len(step.units) // 2
        facts["bases"] = units_name(step.units[:size], geometry)
        facts["covers"] = units_name(step.units[size:], geometry)
    elif step.technique in ("skyscraper", "two_string_kite"):
        facts["lines"] = units_name(step.units[:2], geometry)
    elif step.technique == "empty_rectangle":
        facts["target"] = cell_code(step.eliminations[0][0], geometry)
    elif step.variant == "type_3":
        facts["partners"] = cell_codes(step.cells[4:], geometry)
        facts["extras"] = all_of(step.digits[2:])
    for name, colour in zip(("one", "other"), step.colours, strict=False):
        facts[name] = cell_codes(colour, geometry)
    return facts


def _chain(step: Step, geometry: Geometry) -> str:
    first, last = step.chain[0], step.chain[-1]
    forced = (
        _("%(cell)s is %(digit)d") % {"cell": node_code(node, geometry), "digit": node[0][1]}
        for node in step.chain[1::2]
    )
    facts = {
        "first": node_code(first, geometry),
        "last": node_code(last, geometry),
        "x": first[0][1],
        "y": last[0][1],
        "forced": all_of(forced),
    }
    if facts["x"] == facts["y"]:
        sentence = _(
            "If %(first)s is not %(x)d, then %(forced)s. So %(first)s or %(last)s is %(x)d, and "
            "any %(x)d that clashes with both is wrong."
        )
    else:
        sentence = _(
            "If %(first)s is not %(x)d, then %(forced)s. So %(first)s is %(x)d or %(last)s is "
            "%(y)d, and whatever clashes with both is wrong."
        )
    return sentence % facts


def _cage_reason(step: CageStep, geometry: Geometry) -> str:
    sentences = {
        "cage_combinations": _cage_combinations,
        "cage_locked": _cage_locked,
        "rule_of_45": _rule_of_45,
    }[step.technique](step, geometry)
    # Chinese has no space after a full stop.
    return " ".join(sentences).replace("。 ", "。")


def _cage_combinations(step: CageStep, geometry: Geometry) -> list[str]:
    return [_cage_sum(step, geometry), *_ways(step, geometry)]


def _cage_locked(step: CageStep, geometry: Geometry) -> list[str]:
    if not step.eliminations:
        ending = _("So %(digit)d must be in this cage, and it fits only one of the cells.")
    else:
        ending = _(
            "So one marked %(digit)d is right, and any %(digit)d that clashes with them all is "
            "wrong."
        )
    return [_cage_sum(step, geometry), _combinations(step), ending % {"digit": step.digits[0]}]


def _rule_of_45(step: CageStep, geometry: Geometry) -> list[str]:
    whole, counted = UNIT_TOTAL * len(step.units), sum(step.terms)
    working = "+".join(map(str, step.terms))
    facts = {
        "units": units_name(step.units, geometry),
        "whole": f"{len(step.units)}×{UNIT_TOTAL} = {whole}" if len(step.units) > 1 else whole,
        "working": f"{working} = {counted}" if len(step.terms) > 1 else counted,
        "cells": (
            cell_name(step.cells[0], geometry)
            if len(step.cells) == 1
            else cell_codes(step.cells, geometry)
        ),
        "total": step.total,
    }
    if step.variant == "innies":
        sentence = _(
            "The digits in %(units)s add up to %(whole)s. The cages and digits inside make "
            "%(working)s. That leaves %(total)d for %(cells)s."
        )
    else:
        sentence = _(
            "The digits in %(units)s add up to %(whole)s. With the cages that stick out, they make "
            "%(working)s. That leaves %(total)d for %(cells)s."
        )
    sentences = [sentence % facts]
    if _counts_part_of_a_cage(step, geometry):
        sentences.append(_("Digits already filled in outside are not counted."))
    return sentences + _ways(step, geometry)


def _counts_part_of_a_cage(step: CageStep, geometry: Geometry) -> bool:
    shares = zip(step.cages, step.terms, strict=False)
    return any(geometry.cages[at].sum != share for at, share in shares)


def _cage_sum(step: CageStep, geometry: Geometry) -> str:
    cage = geometry.cages[step.cages[0]]
    if cage.sum == step.total:
        return _("This cage adds up to %(sum)d.") % {"sum": cage.sum}
    sentence = _(
        "This cage adds up to %(sum)d. It has %(placed)d so far, so it needs %(total)d more."
    )
    return sentence % {"sum": cage.sum, "placed": cage.sum - step.total, "total": step.total}


def _ways(step: CageStep, geometry: Geometry) -> list[str]:
    """Why the step's candidates go, given the total. A single cell needs no more words."""
    if not step.eliminations:
        return []
    if not step.combinations:
        return [_("Even if a digit repeats here, some digits cannot help to make that.")]
    sentences = [_combinations(step)]
    misplaced = [(cell, digit) for cell, digit in step.eliminations if digit in step.digits]
    if misplaced:
        cell, digit = misplaced[0]
        sentences.append(
            _("If %(cell)s were %(digit)d, the other cells could not make the rest.")
            % {"digit": digit, "cell": cell_code(cell, geometry)}
        )
    return sentences


def _combinations(step: CageStep) -> str:
    listed = one_of("+".join(map(str, digits)) for digits in step.combinations)
    return _("Only %(combination)s fits.") % {"combination": listed}

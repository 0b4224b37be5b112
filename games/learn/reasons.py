"""Says why a step holds. Each technique's docstring gives the meaning of its step's fields."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.engine.geometry import Geometry
from games.engine.killer.sums import UNIT_TOTAL
from games.engine.techniques.cages import CageStep
from games.engine.techniques.step import Candidate, Step
from games.learn.names import all_of, cell_code, cell_codes, in_turn, unit_name, units_name

# By the techniques, or the subtypes of one, that share a sentence.
_SENTENCES = {
    "hidden_single": gettext_lazy(
        "There must be one %(digit)d in %(unit)s, and it is ruled out of every cell there but the "
        "marked one."
    ),
    "naked_single": gettext_lazy(
        "Every digit but %(digit)d is ruled out of the marked cell, %(a)s."
    ),
    "pointing claiming": gettext_lazy(
        "In %(unit)s, the %(digit)d fits only the marked cells. They all lie in %(second)s, so no "
        "other cell of %(second)s can be %(digit)d."
    ),
    "naked_pair naked_triple naked_quad": gettext_lazy(
        "The %(count)d marked cells can take only %(digits)s, so they use those up. No other cell "
        "of %(unit)s can have them."
    ),
    "hidden_pair hidden_triple hidden_quad": gettext_lazy(
        "In %(unit)s, the digits %(digits)s fit only the %(count)d marked cells. That leaves no "
        "room in those cells for any other digit."
    ),
    "x_wing swordfish jellyfish": gettext_lazy(
        "In %(bases)s, the %(digit)d fits only the marked cells. That uses up the %(digit)ds of "
        "%(covers)s, so no other cell there can have one."
    ),
    "skyscraper two_string_kite": gettext_lazy(
        "In %(unit)s and %(second)s, the %(digit)d fits only the marked cells. %(b)s and %(c)s "
        "share %(third)s and cannot both be %(digit)d, so %(a)s or %(d)s is."
    ),
    "empty_rectangle": gettext_lazy(
        "In %(fourth)s, the %(digit)d is in %(b)s or %(a)s. If it is in %(a)s, the %(digit)d of "
        "%(unit)s is pushed into %(third)s. Either way, %(target)s sees it."
    ),
    "xy_wing": gettext_lazy(
        "%(a)s is %(x)d or %(y)d. If %(x)d, then %(b)s is %(z)d; if %(y)d, then %(c)s is %(z)d. "
        "So no cell that sees both of those can be %(z)d."
    ),
    "xyz_wing": gettext_lazy(
        "%(a)s is %(x)d, %(y)d or %(z)d. If %(x)d, then %(b)s is %(z)d; if %(y)d, then %(c)s is "
        "%(z)d. So one of the three is %(z)d, and no cell that sees them all can be."
    ),
    "w_wing": gettext_lazy(
        "%(a)s and %(b)s are each %(x)d or %(y)d. If both were %(x)d, %(unit)s would have no place "
        "for %(x)d. So one is %(y)d, and no cell that sees both can be."
    ),
    "type_1": gettext_lazy(
        "If all four marked cells were %(x)d or %(y)d, they could swap and give two "
        "solutions. Only %(d)s can be anything else, so it must."
    ),
    "type_2": gettext_lazy(
        "Four corners of only %(x)d and %(y)d would give two solutions. So %(c)s or %(d)s is "
        "%(z)d, and no cell that sees both can be."
    ),
    "type_3": gettext_lazy(
        "Four corners of only %(x)d and %(y)d would give two solutions, so %(c)s or %(d)s is "
        "something else. With %(partners)s, that uses up %(extras)s in %(unit)s."
    ),
    "type_4": gettext_lazy(
        "In %(unit)s, the %(x)d must be in %(c)s or %(d)s. If the other were %(y)d, the four "
        "marked cells could swap digits and give two solutions."
    ),
    "type_5": gettext_lazy(
        "Four corners of only %(x)d and %(y)d would give two solutions. So one corner is "
        "%(z)d, and no cell that sees every marked %(z)d can be."
    ),
    "forced": gettext_lazy(
        "If %(d)s were %(x)d, that would force %(y)d into %(b)s and %(c)s, and %(x)d into "
        "%(a)s. The four could then swap digits and give two solutions."
    ),
    "bug_plus_one": gettext_lazy(
        "Only %(a)s has three candidates. Without its %(digit)d, all candidates would pair off, "
        "leaving two solutions or none. This puzzle has exactly one."
    ),
    "wrap": gettext_lazy(
        "The marked %(digit)ds pair off, so either (%(one)s) or (%(other)s) are all right. The "
        "first group would put %(digit)d in %(unit)s twice."
    ),
    "trap": gettext_lazy(
        "The marked %(digit)ds pair off, so either (%(one)s) or (%(other)s) are all right. No "
        "cell that sees both groups can be %(digit)d."
    ),
}
_SENTENCE_OF = {name: text for names, text in _SENTENCES.items() for name in names.split()}


def reason(step: Step, geometry: Geometry) -> str:
    if isinstance(step, CageStep):
        return _cage_reason(step, geometry)
    if step.technique in ("x_chain", "xy_chain", "alternating_chain"):
        return _chain(step, geometry)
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
        "count": len(step.cells),
        **dict(zip("xyz", step.digits, strict=False)),
        **dict(zip("abcd", cells, strict=False)),
        **dict(zip(("unit", "second", "third", "fourth"), units, strict=False)),
    }
    if step.technique in ("x_wing", "swordfish", "jellyfish"):
        size = len(step.units) // 2
        facts["bases"] = units_name(step.units[:size], geometry)
        facts["covers"] = units_name(step.units[size:], geometry)
    elif step.technique == "empty_rectangle":
        facts["target"] = cell_code(step.eliminations[0][0], geometry)
    elif step.variant == "type_3":
        facts["partners"] = cell_codes(step.cells[4:], geometry)
        facts["extras"] = all_of(step.digits[2:])
    for name, colour in zip(("one", "other"), step.colours, strict=False):
        facts[name] = in_turn(cell_code(cell, geometry) for cell in colour)
    return facts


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
        ending = _("So the cage must hold %(digit)d, and only one of its cells can take it.")
    else:
        ending = _(
            "So the cage must hold %(digit)d, and no cell that sees all its places there can."
        )
    return [_cage_sum(step, geometry), _combinations(step), ending % {"digit": step.digits[0]}]


def _rule_of_45(step: CageStep, geometry: Geometry) -> list[str]:
    whole, counted = UNIT_TOTAL * len(step.units), sum(step.terms)
    working = "+".join(map(str, step.terms))
    facts = {
        "units": units_name(step.units, geometry),
        "whole": whole,
        "working": f"{working} = {counted}" if len(step.terms) > 1 else counted,
        "cells": cell_codes(step.cells, geometry),
        "total": step.total,
    }
    if step.variant == "innies":
        sentence = _(
            "The digits of %(units)s add up to %(whole)d. Cages and placed digits account for "
            "%(working)s, which leaves %(total)d for %(cells)s."
        )
    else:
        sentence = _(
            "The digits of %(units)s add up to %(whole)d. With %(cells)s outside, the cages there "
            "come to %(working)s, so what sticks out is %(total)d."
        )
    sentences = [sentence % facts]
    if _counts_part_of_a_cage(step, geometry):
        sentences.append(_("A cage counts without the digits that it already has outside."))
    return sentences + _ways(step, geometry)


def _counts_part_of_a_cage(step: CageStep, geometry: Geometry) -> bool:
    shares = zip(step.cages, step.terms, strict=False)
    return any(geometry.cages[at].sum != share for at, share in shares)


def _cage_sum(step: CageStep, geometry: Geometry) -> str:
    cage = geometry.cages[step.cages[0]]
    facts = {
        "sum": cage.sum,
        "first": cell_code(cage.cells[0], geometry),
        "placed": cage.sum - step.total,
        "total": step.total,
        "cells": cell_codes(step.cells, geometry),
    }
    if cage.sum == step.total:
        return _("The cage of %(cells)s adds up to %(sum)d.") % facts
    return (
        _(
            "The cage at %(first)s adds up to %(sum)d and has %(placed)d so far, which leaves "
            "%(total)d for %(cells)s."
        )
        % facts
    )


def _ways(step: CageStep, geometry: Geometry) -> list[str]:
    """Why the step's candidates go, given the total. A single cell needs no more words."""
    if not step.eliminations:
        return []
    if not step.combinations:
        return [
            _(
                "These cells may repeat a digit, but with some candidates the others cannot make "
                "up the rest."
            )
        ]
    sentences = [_combinations(step)]
    misplaced = [(cell, digit) for cell, digit in step.eliminations if digit in step.digits]
    if misplaced:
        cell, digit = misplaced[0]
        sentences.append(
            _("With %(digit)d in %(cell)s, for example, the other cells cannot make up the rest.")
            % {"digit": digit, "cell": cell_code(cell, geometry)}
        )
    return sentences


def _combinations(step: CageStep) -> str:
    listed = in_turn("+".join(map(str, digits)) for digits in step.combinations)
    if len(step.combinations) == 1:
        return _("Only %(combination)s fits.") % {"combination": listed}
    return _("Only these combinations fit: %(combinations)s.") % {"combinations": listed}

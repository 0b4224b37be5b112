"""Says why a killer's step holds: which cage or units, which sum, and which combinations."""

from django.utils.translation import gettext as _

from games.engine.geometry import Geometry
from games.engine.killer.leftovers import UNIT_TOTAL
from games.engine.techniques.cages import CageStep
from games.learn.names import cell_code, cell_codes, in_turn, units_name


def cage_reason(step: CageStep, geometry: Geometry) -> str:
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

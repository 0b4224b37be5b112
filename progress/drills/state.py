"""What a player is told of a round and its drill. The step stays back until it is answered."""

from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from games.engine.drills import PLACE, Position, first_step, step_giving
from games.engine.geometry import CLASSIC
from games.engine.hint import Deduction
from games.engine.solver import solve
from games.learn.names import cell_code
from games.learn.words import explain
from games.variants import shape_of
from progress.drills.answers import kind_of, position_of
from progress.models import DRILLS_A_ROUND, Drill, DrillOutcome, DrillRound
from solves.hints import staged_step


def describe_round(current: DrillRound, drill: Drill | None) -> dict[str, Any]:
    answered = current.drills.exclude(outcome="").order_by("number")
    outcomes = list(answered.values_list("outcome", flat=True))
    return {
        "id": current.pk,
        "technique": current.technique,
        "length": DRILLS_A_ROUND,
        "outcomes": outcomes,
        "finished": current.finished_at is not None or len(outcomes) == DRILLS_A_ROUND,
        "drill": _describe_drill(drill) if drill else None,
    }


def _describe_drill(drill: Drill) -> dict[str, Any]:
    position = position_of(drill)
    right = drill.answer if drill.outcome == DrillOutcome.RIGHT else None
    own_step = step_giving(position, **right) if right else None
    first = first_step(position)
    step = own_step or first
    described = {
        "id": drill.pk,
        "number": drill.number,
        "own": drill.own,
        **shape_of(position.geometry),
        "puzzle": drill.puzzle,
        "grid": drill.grid,
        "candidates": drill.candidates,
        "asks_for": kind_of(first),
        "where": None,
        "outcome": drill.outcome or None,
        "answer": drill.answer,
        "verdict": _verdict(drill, position),
        "step": None,
    }
    if drill.outcome:
        deduction = Deduction(step, list(position.candidates))
        described["step"] = asdict(staged_step(deduction, position.grid, position.geometry))
    elif drill.asked_where:
        words = explain(step, position.geometry)
        described["where"] = {"text": words.where, "area": words.area}
    return described


def _verdict(drill: Drill, position: Position) -> str:
    """A wrong answer may be a true move that takes another technique, which is worth knowing."""
    if drill.outcome != DrillOutcome.WRONG or not drill.answer:
        sentences = {
            DrillOutcome.RIGHT.value: _("Right!"),
            DrillOutcome.SHOWN.value: _("Here it is."),
        }
        return sentences.get(drill.outcome, "")
    cell, digit = drill.answer["cell"], drill.answer["digit"]
    belongs = solve(position.puzzle, position.geometry)[cell] == str(digit)
    if belongs == (drill.answer["kind"] == PLACE):
        sentence = _("Not quite: this technique does not settle the %(digit)d in %(cell)s.")
    elif belongs:
        sentence = _("Wrong: the %(digit)d belongs in %(cell)s.")
    else:
        sentence = _("Wrong: the %(digit)d does not belong in %(cell)s.")
    return sentence % {"digit": digit, "cell": cell_code(cell, CLASSIC)}

"""Answering a drill, and asking for help with it. The first answer stands."""

from typing import TypedDict

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from core.gate import take_turn
from core.refusals import Invalid
from games.engine.drills import ELIMINATE, PLACE, Position, first_step, step_giving
from games.engine.geometry import CLASSIC, geometry_of
from games.engine.practice import variant_needing
from games.engine.techniques.step import Step
from games.learn.names import cell_code
from progress.drills.refusals import DrillWithdrawn, UnknownDrill
from progress.drills.rounds import is_withdrawn
from progress.models import DRILLS_A_ROUND, Drill, DrillOutcome, DrillRound, MissedStep


class Answer(TypedDict):
    kind: str  # PLACE or ELIMINATE
    cell: int
    digit: int


def position_of(drill: Drill) -> Position:
    candidates = tuple(map(tuple, drill.candidates))
    technique = drill.round.technique
    geometry = geometry_of(variant_needing(technique), drill.layout)
    return Position(technique, drill.puzzle, drill.grid, candidates, geometry)


def kind_of(step: Step) -> str:
    return PLACE if step.placements else ELIMINATE


def answer_drill(player: Player, drill_id: int, answer: Answer) -> Drill:
    """A digit that is no candidate of its cell is a slip of the finger, and does not count."""
    drill = _own_drill(player, drill_id)
    if drill.outcome:
        return drill
    cell, digit = answer["cell"], answer["digit"]
    if cell >= len(drill.grid):
        raise Invalid("cell", _("The cells are 0 to %(last)d."), last=len(drill.grid) - 1)
    if digit not in drill.candidates[cell]:
        slip = _("%(cell)s has no candidate %(digit)d.")
        raise Invalid("digit", slip, cell=cell_code(cell, CLASSIC), digit=digit)
    position = position_of(drill)
    step = step_giving(position, answer["kind"], cell, digit)
    if not step and answer["kind"] != (asked := kind_of(first_step(position))):
        raise Invalid("kind", _("This drill asks for “%(asked)s”."), asked=asked)
    return _settle(player, drill, DrillOutcome.RIGHT if step else DrillOutcome.WRONG, answer)


def ask_where(player: Player, drill_id: int) -> Drill:
    drill = _own_drill(player, drill_id)
    if Drill.objects.filter(pk=drill.pk, outcome="").update(asked_where=True):
        drill.asked_where = True
    return drill


def show_drill(player: Player, drill_id: int) -> Drill:
    drill = _own_drill(player, drill_id)
    return drill if drill.outcome else _settle(player, drill, DrillOutcome.SHOWN, None)


def _own_drill(player: Player, drill_id: int) -> Drill:
    take_turn()
    drill = _read(player, drill_id)
    if is_withdrawn(drill):
        raise DrillWithdrawn
    return drill


def _read(player: Player, drill_id: int) -> Drill:
    drill = Drill.objects.select_related("round").filter(pk=drill_id, round__player=player).first()
    if drill is None:
        raise UnknownDrill
    return drill


@transaction.atomic
def _settle(player: Player, drill: Drill, outcome: DrillOutcome, answer: Answer | None) -> Drill:
    """Gives the drill as it is stored, which is as another request left it if that came first."""
    player.lock()
    now = timezone.now()
    unanswered = Drill.objects.filter(pk=drill.pk, outcome="")
    if unanswered.update(outcome=outcome, answer=answer, answered_at=now):
        if outcome == DrillOutcome.RIGHT and drill.missed_id:
            MissedStep.objects.filter(pk=drill.missed_id).update(found_at=now)
        if drill.number == DRILLS_A_ROUND:
            DrillRound.objects.filter(pk=drill.round_id, finished_at=None).update(finished_at=now)
    return _read(player, drill.pk)

"""Rounds of drills: serving them one at a time, taking answers and giving help.

The first answer stands, and a drill's step stays back until it is answered.
"""

import secrets
from dataclasses import asdict
from typing import Any, TypedDict

from django.db import transaction
from django.db.models import F, Max
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from accounts.models import Player
from accounts.players import ensure_player
from core.gate import take_turn
from core.jobs import delete_some
from core.refusals import Invalid, NotFound, Refusal
from games.engine.drills import ELIMINATE, PLACE, Position, drill_position, first_step, step_giving
from games.engine.geometry import CLASSIC, geometry_of
from games.engine.hint import Deduction
from games.engine.practice import variant_needing
from games.engine.solver import solve
from games.engine.techniques.step import Step
from games.learn.names import cell_code, cell_name
from games.learn.words import explain
from games.lookup import find_technique
from games.variants import shape_of
from progress.models import DRILLS_A_ROUND, Drill, DrillOutcome, DrillRound, MissedStep
from solves.hints import staged_step

# New positions come between the player's own, so that a round is never only from memory.
NUMBERS_FOR_OWN = (1, 3, 5)

ROUNDS_A_STEP = 100


class UnknownDrill(NotFound):
    code = "unknown_drill"
    detail = _("You have no such drill. It may belong to another account or browser.")


class DrillWithdrawn(Refusal):
    status = 409
    code = "drill_withdrawn"
    detail = _("This position can no longer be a drill. Another takes its place.")


def start_round(request: HttpRequest | Request, technique: str) -> tuple[DrillRound, bool]:
    """The caller's open round of this technique, else a new one. True if it is new."""
    find_technique(technique)
    player = ensure_player(request)
    with transaction.atomic():
        player.lock()
        return DrillRound.objects.get_or_create(
            player=player, technique=technique, finished_at=None
        )


def latest_round(player: Player, technique: str) -> DrillRound | None:
    """The open one, else the one that was finished last."""
    rounds = DrillRound.objects.filter(player=player, technique=technique)
    return rounds.order_by(F("finished_at").desc(nulls_first=True)).first()


def next_drill(player: Player, round_id: int) -> tuple[DrillRound, Drill | None]:
    """The round's unanswered drill, which is made if there is none. None once it is over."""
    take_turn()
    while True:
        current = _own_round(player, round_id)
        if current.finished_at:
            return current, None
        last = current.drills.order_by("number").last()
        if last and not last.outcome:
            if not is_withdrawn(last):
                return current, last
            current.drills.filter(pk=last.pk, outcome="").delete()
            continue
        # The engine's work stays outside the transaction, where it holds up no other writer.
        drill = _make_drill(player, current, last.number + 1 if last else 1)
        with transaction.atomic():
            player.lock()
            still_open = _own_round(player, round_id).finished_at is None
            if still_open and not current.drills.filter(number=drill.number).exists():
                drill.save()
                return current, drill


def is_withdrawn(drill: Drill) -> bool:
    """Whether it is from one of the player's games, which may no longer give drills."""
    if not drill.own:
        return False
    return not drill.missed_id or not MissedStep.objects.allowed().filter(pk=drill.missed_id)


def _own_round(player: Player, round_id: int) -> DrillRound:
    found = DrillRound.objects.filter(player=player, pk=round_id).first()
    if found is None:
        raise UnknownDrill
    return found


def _make_drill(player: Player, current: DrillRound, number: int) -> Drill:
    drill = Drill(round=current, number=number)
    if number in NUMBERS_FOR_OWN and (missed := _missed_step(player, current)):
        drill.own, drill.missed = True, missed
        drill.puzzle = missed.attempt.game.puzzle
        drill.grid, drill.candidates = missed.grid, missed.candidates
    else:
        position = drill_position(current.technique, secrets.token_hex(8))
        drill.puzzle, drill.layout = position.puzzle, position.geometry.layout
        drill.grid, drill.candidates = position.grid, position.candidates
    return drill


def _missed_step(player: Player, current: DrillRound) -> MissedStep | None:
    """The newest that has never come back, else the one that came back longest ago."""
    waiting = MissedStep.objects.waiting_for(player).filter(technique=current.technique)
    unused = waiting.exclude(pk__in=current.drills.filter(missed__isnull=False).values("missed"))
    in_turn = unused.annotate(last_drill=Max("drills")).order_by(
        F("last_drill").asc(nulls_first=True), "-pk"
    )
    return in_turn.first()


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
            DrillOutcome.RIGHT.value: gettext("Right!"),
            DrillOutcome.SHOWN.value: gettext("Here it is."),
        }
        return sentences.get(drill.outcome, "")
    cell, digit = drill.answer["cell"], drill.answer["digit"]
    belongs = solve(position.puzzle, position.geometry)[cell] == str(digit)
    if belongs == (drill.answer["kind"] == PLACE):
        sentence = gettext("Not quite. That is true, but this technique does not show it.")
    elif belongs:
        sentence = gettext("No, %(digit)d belongs in %(cell)s.")
    else:
        sentence = gettext("No, %(digit)d does not belong in %(cell)s.")
    return sentence % {"digit": digit, "cell": cell_name(cell, position.geometry)}


def adopt_rounds(guest: Player, player: Player) -> None:
    """Where both have a round open, the guest's goes on, since that is the one on the screen."""
    guests = DrillRound.objects.filter(player=guest)
    under_way = guests.filter(finished_at=None).values("technique")
    own = DrillRound.objects.filter(player=player, finished_at=None, technique__in=under_way)
    own.update(finished_at=timezone.now())
    guests.update(player=player)


def delete_some_rounds(player: Player) -> bool:
    return delete_some(DrillRound.objects.filter(player=player), ROUNDS_A_STEP)

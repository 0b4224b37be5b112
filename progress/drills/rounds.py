"""Starts a round, and serves its drills one at a time."""

import secrets

from django.db import transaction
from django.db.models import F, Max
from django.http import HttpRequest
from rest_framework.request import Request

from accounts.models import Player
from accounts.players import ensure_player
from core.gate import take_turn
from games.engine.drills import drill_position
from games.lookup import find_technique
from progress.drills.refusals import UnknownDrill
from progress.models import Drill, DrillRound, MissedStep

# New positions come between the player's own, so that a round is never only from memory.
NUMBERS_FOR_OWN = (1, 3, 5)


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

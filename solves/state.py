"""An attempt as its own player may see it."""

from typing import Any

from django.utils import timezone

from core.prepared import Prepared, Slot
from solves.board import Board, Move
from solves.models import MILLISECOND, Attempt, Batch

_BATCHES: Prepared[list[Move]] = Prepared(
    lambda: (
        Batch.objects.filter(attempt=Slot("attempt"), revision__lte=Slot("revision"))
        .order_by("revision")
        .values_list("moves", flat=True)
    )
)


def move_log(attempt: Attempt) -> list[Move]:
    """The moves up to the attempt's revision, even if more have been saved since it was read."""
    if not attempt.revision:
        return []
    batches = _BATCHES.rows(attempt=attempt.pk, revision=attempt.revision)
    return [move for moves in batches for move in moves]


def summarise(attempt: Attempt) -> dict[str, Any]:
    return {
        "id": attempt.pk,
        "game": attempt.game.code,
        "level": attempt.level_id,
        "source": attempt.source,
        "puzzle": attempt.game.puzzle,
        "board": attempt.board,
        "revision": attempt.revision,
        "status": attempt.status,
        "ranked": attempt.ranked,
        "unranked_reason": attempt.why_unranked,
        "unranked_message": attempt.unranked_message,
        "elapsed_ms": attempt.elapsed_ms,
        "started_at": attempt.started_at,
        "finished_at": attempt.finished_at,
    }


def describe(attempt: Attempt) -> dict[str, Any]:
    moves = move_log(attempt)
    state = summarise(attempt) | {
        "notes": Board(attempt.game.puzzle, moves).notes,
        "moves": moves,
        "idle_ms": max(0, (timezone.now() - attempt.active_at) // MILLISECOND),
    }
    if not attempt.is_open:
        state["answer"] = attempt.game.answer
    return state

"""An attempt as its own player may see it."""

from typing import Any

from django.utils import timezone

from core.gate import take_turn
from games.variants import shape_of
from solves.board import Board
from solves.logs import LONG_LOG, move_log
from solves.models import MILLISECOND, Attempt
from solves.play.clock import report_times


def take_turn_if_long(attempt: Attempt) -> None:
    """Call it before reading the log, outside any transaction."""
    if attempt.change_count > LONG_LOG:
        take_turn()


def summarise(attempt: Attempt) -> dict[str, Any]:
    report_times([attempt])
    return {
        "id": attempt.pk,
        "game": attempt.game.code,
        "level": attempt.level_id,
        **shape_of(attempt.game.geometry),
        "source": attempt.source,
        "contest": attempt.contest_code or None,
        "daily_date": attempt.daily_date,
        "puzzle": attempt.game.puzzle,
        "board": attempt.board,
        "revision": attempt.revision,
        "status": attempt.status,
        "relaxed": attempt.relaxed,
        "ranked": attempt.ranked,
        "unranked_reason": attempt.why_unranked,
        "unranked_message": attempt.unranked_message,
        "elapsed_ms": attempt.reported_ms,
        "left_t": attempt.left_ms,
        "discarded": attempt.is_discarded,
        "started_at": attempt.started_at,
        "finished_at": attempt.finished_at,
    }


def describe(attempt: Attempt) -> dict[str, Any]:
    """With its log, which takes a turn at the gate if it is long."""
    take_turn_if_long(attempt)
    return describe_uncounted(attempt)


def describe_uncounted(attempt: Attempt) -> dict[str, Any]:
    """For a caller that has taken its turn at the gate already."""
    moves = move_log(attempt)
    board = Board(attempt.game.puzzle, moves)
    state = summarise(attempt) | {
        "notes": board.notes,
        "eliminated": board.eliminated,
        "corner": board.corner,
        "colour": board.colour,
        "moves": moves,
        "idle_ms": max(0, (timezone.now() - attempt.active_at) // MILLISECOND),
        "closes_t": _closes_t(attempt),
        "pupil": attempt.player.is_pupil,
    }
    if attempt.relaxed or not (attempt.is_open or attempt.answer_withheld):
        state["answer"] = attempt.game.answer
    return state


def _closes_t(attempt: Attempt) -> int | None:
    end = attempt.game.closed_until if attempt.contest_code and attempt.is_open else None
    return (end - attempt.started_at) // MILLISECOND if end else None

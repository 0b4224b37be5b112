"""The two ways to end an attempt."""

from datetime import datetime
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from solves.models import Attempt, HeldReason, Review, Status, Unranked
from solves.moves import NewBatch, TooManyMoves
from solves.play.access import own_attempt
from solves.play.adopt import spoil_open_attempts
from solves.play.clock import read_clock
from solves.play.history import drop_history, prepare_history
from solves.play.save import append, require_playing
from solves.refusals import AttemptOver, LateFinish, WrongBoard
from solves.signals import solve_recorded

LATE_AFTER_MS = 10_000


def finish(
    player: Player,
    attempt_id: int,
    board: str,
    batch: NewBatch | None = None,
    *,
    finished_t: int | None = None,
    late: Literal["keep", "pause"] | None = None,
) -> Attempt:
    """Records the solve once. `finished_t` is when the sender says that the board was complete."""
    if batch:
        prepare_history(player, attempt_id, batch.moves)
    with transaction.atomic():
        player.lock()
        attempt = own_attempt(player, attempt_id, lock=True)
        now = timezone.now()
        if board != attempt.game.answer:
            raise WrongBoard
        if attempt.status == Status.SOLVED:
            return attempt
        require_playing(attempt)
        if batch:
            try:
                append(attempt, batch)
            except TooManyMoves:
                attempt.unrank(Unranked.TOO_MANY_MOVES)
        if attempt.completed_ms is None:
            attempt.completed_ms = read_clock(attempt, now)
        elapsed_ms = attempt.completed_ms
        late_ms = 0 if finished_t is None else max(0, elapsed_ms - finished_t)
        if late == "pause" and late_ms:
            attempt.unrank(Unranked.PAUSED)
            elapsed_ms -= late_ms
        if late or late_ms <= LATE_AFTER_MS:
            _record_solve(attempt, elapsed_ms, now)
            return attempt
        attempt.save()
    # Raised after the commit, which keeps the last moves and the time of arrival.
    raise LateFinish(attempt, late_ms)


@transaction.atomic
def give_up(player: Player, attempt_id: int) -> Attempt:
    attempt = own_attempt(player, attempt_id, lock=True)
    if attempt.status == Status.SOLVED:
        raise AttemptOver(attempt)
    if attempt.is_open:
        now = timezone.now()
        _close(attempt, Status.GIVEN_UP, attempt.clock(now), now)
    return attempt


def _record_solve(attempt: Attempt, elapsed_ms: int, now: datetime) -> None:
    moves_differ = attempt.board != attempt.game.answer
    too_fast = elapsed_ms < settings.SUDOKU_MIN_MS_PER_CELL * attempt.game.blanks
    if attempt.ranked and (too_fast or moves_differ):
        attempt.review = Review.HELD
        attempt.held_reason = HeldReason.TOO_FAST if too_fast else HeldReason.MOVES_DIFFER
    attempt.board = attempt.game.answer
    _close(attempt, Status.SOLVED, elapsed_ms, now)
    solve_recorded.send(Attempt, attempt=attempt)


def _close(attempt: Attempt, status: Status, elapsed_ms: int, now: datetime) -> None:
    drop_history(attempt)
    attempt.status = status
    attempt.clock_ms = attempt.reported_ms = elapsed_ms
    attempt.clock_at = attempt.active_at = attempt.finished_at = now
    attempt.save()
    spoil_open_attempts(attempt)

"""Finishing an attempt."""

from typing import Literal

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from ratings.record import expected_ms
from solves.fair_play import LogOrder, order_decides, order_of, reason_to_hold, speed_of
from solves.models import Attempt, HeldReason, Source, Status
from solves.moves import NewBatch
from solves.play.access import own_attempt
from solves.play.clock import device_time, finish_time
from solves.play.contest import refuse_in_contest
from solves.play.finish import least_ms_for, note_arrival, record_solve, require_answer
from solves.play.history import prepare_history
from solves.play.save import require_playing
from solves.refusals import LateFinish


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
    attempt = _try_to_finish(player, attempt_id, board, batch, finished_t, late, order=None)
    if attempt.is_open:
        # The moves and the time are stored, so judging holds no lock and costs the player no time.
        # Every blank has had its right digit, so no later move can change the order.
        order = order_of(attempt)
        attempt = _try_to_finish(player, attempt_id, board, None, finished_t, late, order=order)
    return attempt


def _try_to_finish(
    player: Player,
    attempt_id: int,
    board: str,
    batch: NewBatch | None,
    finished_t: int | None,
    late: Literal["keep", "pause"] | None,
    *,
    order: LogOrder | None,
) -> Attempt:
    """Leaves the attempt open if its order decides whether it is held, and none is given."""
    with transaction.atomic():
        player.lock()
        attempt = own_attempt(player, attempt_id, lock=True)
        now = timezone.now()
        require_answer(attempt, board)
        if attempt.status == Status.SOLVED:
            return attempt
        require_playing(attempt)
        if late == "pause":
            refuse_in_contest(attempt)
        arrived_ms = note_arrival(attempt, batch, now)
        if attempt.source == Source.CONTEST:
            # Its time is its arrival. It is judged at once, so that the end cannot come between.
            if not _judge(attempt, arrived_ms, None):
                _judge(attempt, arrived_ms, order_of(attempt))
            record_solve(attempt, arrived_ms, now)
            return attempt
        elapsed_ms = finish_time(attempt, arrived_ms, finished_t, late)
        if elapsed_ms is not None:
            if _judge(attempt, elapsed_ms, order):
                record_solve(attempt, elapsed_ms, now)
            else:
                attempt.save()
            return attempt
        attempt.save()
    # Raised after the commit, which keeps the last moves and the time of arrival.
    raise LateFinish(attempt, arrived_ms - device_time(arrived_ms, finished_t))


def _judge(attempt: Attempt, elapsed_ms: int, order: LogOrder | None) -> bool:
    """Sets the reason to hold the solve, if it has one. False if that cannot be told yet."""
    least_ms = least_ms_for(attempt.game)
    if not attempt.ranked:
        attempt.held_reason = ""
    elif elapsed_ms < least_ms:
        attempt.held_reason = HeldReason.TOO_FAST
    elif attempt.player.trusted:
        attempt.held_reason = ""
    elif attempt.held_reason or attempt.board != attempt.game.answer:
        attempt.held_reason = HeldReason.MOVES_DIFFER
    elif least_ms:
        speed = speed_of(elapsed_ms, expected_ms(attempt))
        if order is None and order_decides(attempt.level_id, speed):
            return False
        attempt.held_reason = reason_to_hold(attempt.level_id, speed, order) or ""
    return True

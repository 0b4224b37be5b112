"""Saving moves."""

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from solves.board import Board, changes_of
from solves.models import Attempt, Batch, Status, Unranked
from solves.moves import MAX_ATTEMPT_CHANGES, NewBatch, TooManyMoves
from solves.play.access import own_attempt
from solves.refusals import AttemptOver, Paused, StaleRevision
from solves.state import move_log


def save_moves(player: Player, attempt_id: int, batch: NewBatch) -> tuple[int, int]:
    """Returns the revision that this batch made, now or when first sent, and the clock."""
    try:
        with transaction.atomic():
            attempt = own_attempt(player, attempt_id, lock=True)
            revision = append(attempt, batch)
            now = attempt.active_at = timezone.now()
            attempt.save(update_fields=["board", "revision", "change_count", "active_at"])
    except TooManyMoves:
        # The log can no longer vouch for the board, so the solve is unranked instead of held.
        ranked = Attempt.objects.open().filter(pk=attempt_id, unranked_reason="")
        ranked.update(unranked_reason=Unranked.TOO_MANY_MOVES)
        raise
    return revision, attempt.clock(now)


def require_playing(attempt: Attempt) -> None:
    if attempt.status == Status.PAUSED:
        raise Paused(attempt)
    if attempt.status != Status.PLAYING:
        raise AttemptOver(attempt)


def append(attempt: Attempt, batch: NewBatch) -> int:
    """Logs the batch once and updates the locked attempt, which the caller saves."""
    if earlier := attempt.batches.filter(key=batch.key).first():
        return earlier.revision
    require_playing(attempt)
    batch.check_givens(attempt.game.puzzle)
    if batch.revision != attempt.revision:
        raise StaleRevision(attempt)
    if not batch.moves:
        return attempt.revision
    if attempt.change_count + batch.change_count > MAX_ATTEMPT_CHANGES:
        raise TooManyMoves(limit=MAX_ATTEMPT_CHANGES)
    attempt.board = _board_after(attempt, batch)
    attempt.revision += 1
    attempt.change_count += batch.change_count
    Batch.objects.create(
        attempt=attempt, revision=attempt.revision, key=batch.key, moves=batch.moves
    )
    return attempt.revision


def _board_after(attempt: Attempt, batch: NewBatch) -> str:
    if all(changes_of(move) for move in batch.moves):
        return str(Board(attempt.board, batch.moves))
    # Undo, redo and restart reach back before this batch.
    return str(Board(attempt.game.puzzle, move_log(attempt) + batch.moves))

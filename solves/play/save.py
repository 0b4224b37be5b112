"""Saving moves."""

import json

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from core.prepared import planned_cursor
from core.refusals import Refusal
from solves.board import Board, changes_of
from solves.models import Attempt, Status, Unranked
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
            _write(attempt)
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
    try:
        _check(attempt, batch)
    except Refusal:
        # A resent batch looks stale, or comes after the pause or the finish that followed it.
        if earlier := _revision_made_by(attempt, batch):
            return earlier
        raise
    if not (batch.moves and _log(attempt, batch)):
        return _revision_made_by(attempt, batch) or attempt.revision
    attempt.board = _board_after(attempt, batch)
    attempt.revision += 1
    attempt.change_count += batch.change_count
    return attempt.revision


def _check(attempt: Attempt, batch: NewBatch) -> None:
    require_playing(attempt)
    batch.check_givens(attempt.game.puzzle)
    if batch.revision != attempt.revision:
        raise StaleRevision(attempt)
    if attempt.change_count + batch.change_count > MAX_ATTEMPT_CHANGES:
        raise TooManyMoves(limit=MAX_ATTEMPT_CHANGES)


def _log(attempt: Attempt, batch: NewBatch) -> bool:
    """False if its id is taken. Plain SQL, since the ORM would need a query to find that out."""
    with planned_cursor() as cursor:
        cursor.execute(
            'INSERT INTO solves_batch (attempt_id, revision, "key", moves) VALUES (%s, %s, %s, %s) '
            "ON CONFLICT DO NOTHING",
            [
                attempt.pk,
                attempt.revision + 1,
                batch.key,
                json.dumps(batch.moves, separators=(",", ":")),
            ],
        )
        return bool(cursor.rowcount)


def _write(attempt: Attempt) -> None:
    """Plain SQL too: the ORM takes longer to build this than the database to run it."""
    active_at = connection.ops.adapt_datetimefield_value(attempt.active_at)
    with planned_cursor() as cursor:
        cursor.execute(
            "UPDATE solves_attempt SET board = %s, revision = %s, change_count = %s, "
            "active_at = %s WHERE id = %s",
            [attempt.board, attempt.revision, attempt.change_count, active_at, attempt.pk],
        )


def _revision_made_by(attempt: Attempt, batch: NewBatch) -> int | None:
    return attempt.batches.filter(key=batch.key).values_list("revision", flat=True).first()


def _board_after(attempt: Attempt, batch: NewBatch) -> str:
    if all(changes_of(move) for move in batch.moves):
        return str(Board(attempt.board, batch.moves))
    # Undo, redo and restart reach back before this batch.
    return str(Board(attempt.game.puzzle, move_log(attempt) + batch.moves))

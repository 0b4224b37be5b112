"""Saving moves, pauses and resumes, which a device may report long after they happened."""

import json
from typing import NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player
from core.pace import save_every_ms
from core.refusals import Refusal
from solves.logs import revision_made_by
from solves.models import Attempt, Source, Status, Unranked
from solves.moves import MAX_ATTEMPT_CHANGES, NewBatch, TooManyMoves
from solves.play.access import lock_open_attempt, own_attempt
from solves.play.clock import note_leaving, read_clock, start_clock, stepped_back, stop_clock
from solves.play.contest import refuse_in_contest
from solves.play.history import make_moves, prepare_history
from solves.refusals import AttemptOver, Paused, StaleRevision


class Saved(NamedTuple):
    revision: int  # The one that the batch made, now or when it was first sent.
    elapsed_ms: int
    save_every_ms: int


def save_moves(player: Player, attempt_id: int, batch: NewBatch) -> Saved:
    prepare_history(player, attempt_id, batch.moves)
    try:
        with transaction.atomic():
            attempt = own_attempt(player, attempt_id, lock=True)
            revision = append(attempt, batch)
            now = attempt.active_at = timezone.now()
            stepped = stepped_back(attempt, now)
            elapsed_ms = read_clock(attempt, now)
            note_leaving(attempt, batch.left_t)
            _write(attempt)
            if stepped:
                attempt.save(update_fields=["clock_ms", "clock_at"])
    except TooManyMoves:
        _unrank_full_log(player, attempt_id)
        raise
    is_classwork = player.is_pupil and attempt.source != Source.DEALT
    is_watched = is_classwork or attempt.source == Source.CONTEST
    return Saved(revision, elapsed_ms, save_every_ms(is_watched=is_watched))


@transaction.atomic
def _unrank_full_log(player: Player, attempt_id: int) -> None:
    """The log can no longer vouch for the board, so the solve is unranked instead of held."""
    attempt = own_attempt(player, attempt_id, lock=True)
    if attempt.is_open:
        attempt.unrank(Unranked.TOO_MANY_MOVES)
        attempt.save(update_fields=["unranked_reason", "later_reasons"])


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
        if earlier := revision_made_by(attempt, batch.key):
            return earlier
        raise
    if not (batch.moves and _log(attempt, batch)):
        return revision_made_by(attempt, batch.key) or attempt.revision
    make_moves(attempt, batch.moves)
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
    """False if its id is taken. Plain SQL for atomicity: the ORM cannot report a conflict."""
    with connection.cursor() as cursor:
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
    history = attempt.history and json.dumps(attempt.history)
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE solves_attempt SET board = %s, revision = %s, change_count = %s, "
            "history = %s, reported_ms = %s, left_ms = %s, active_at = %s WHERE id = %s",
            [
                attempt.board,
                attempt.revision,
                attempt.change_count,
                history,
                attempt.reported_ms,
                attempt.left_ms,
                active_at,
                attempt.pk,
            ],
        )


@transaction.atomic
def pause(player: Player, attempt_id: int, ago_ms: int = 0, paused_t: int | None = None) -> Attempt:
    attempt = lock_open_attempt(player, attempt_id)
    refuse_in_contest(attempt)
    if attempt.status == Status.PLAYING:
        stop_clock(attempt, timezone.now(), ago_ms, paused_t)
        attempt.save()
    return attempt


@transaction.atomic
def resume(player: Player, attempt_id: int, ago_ms: int = 0) -> Attempt:
    attempt = lock_open_attempt(player, attempt_id)
    if attempt.status == Status.PAUSED:
        start_clock(attempt, timezone.now(), ago_ms)
        attempt.save()
    return attempt

"""An ordinary save on PostgreSQL, in one read and one statement.

A transaction would take three more trips to the database, which are much of a save's cost. The
statement writes only if the attempt is still as it was read, so it needs no lock. Whatever is out
of the ordinary is left to `solves.play.save`.
"""

import json
from datetime import datetime

from django.utils import timezone

from core.prepared import planned_cursor
from solves.models import Attempt
from solves.moves import NewBatch
from solves.play.clock import note_leaving, read_clock, stepped_back
from solves.play.history import make_moves, stays_on_the_row

_SAVE = """
    WITH saved AS (
        UPDATE solves_attempt
        SET board = %(board)s, history = %(history)s, revision = revision + 1,
            change_count = change_count + %(changes)s, active_at = %(now)s,
            reported_ms = GREATEST(reported_ms, %(elapsed_ms)s), left_ms = %(left_ms)s
        WHERE id = %(id)s AND player_id = %(player)s AND revision = %(revision)s
            AND status = 'playing' AND clock_at = %(clock_at)s AND completed_ms IS NULL
            AND NOT EXISTS (SELECT FROM solves_batch WHERE attempt_id = %(id)s AND "key" = %(key)s)
        RETURNING id, revision
    )
    INSERT INTO solves_batch (attempt_id, revision, "key", moves)
    SELECT id, revision, %(key)s, %(moves)s FROM saved
"""


def save_at_once(attempt: Attempt, batch: NewBatch) -> tuple[int, int] | None:
    """For a batch that has passed its checks. None if nothing was saved."""
    now = timezone.now()
    if not batch.moves or stepped_back(attempt, now) or not stays_on_the_row(attempt, batch.moves):
        return None
    make_moves(attempt, batch.moves)
    elapsed_ms = read_clock(attempt, now)
    note_leaving(attempt, batch.left_t)
    values: dict[str, int | str | datetime | None] = {
        "id": attempt.pk,
        "player": attempt.player_id,
        "revision": batch.revision,
        "clock_at": attempt.clock_at,
        "key": batch.key,
        "moves": json.dumps(batch.moves),
        "changes": batch.change_count,
        "board": attempt.board,
        "history": json.dumps(attempt.history),
        "now": now,
        "elapsed_ms": elapsed_ms,
        "left_ms": attempt.left_ms,
    }
    with planned_cursor() as cursor:
        cursor.execute(_SAVE, values)
        return (attempt.revision, elapsed_ms) if cursor.rowcount else None

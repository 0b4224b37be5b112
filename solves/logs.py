"""Reads an attempt's log, and compacts its batches into one row when the attempt has ended.

Nothing reopens an ended attempt or adds to its log, so a log is in one form or the other, whole.
"""

import json
import time
import zlib
from collections.abc import Sequence
from hashlib import blake2b

from django.db import connection

from core.jobs import LongJobType, State, short_write
from solves.board import Move
from solves.models import Attempt, Batch, CompactLog

# An ordinary game's log costs little to read, so only one of more changes than this is heavy.
LONG_LOG = 2000
# Stored logs depend on it. A new id passes for one of a log's 20,000 once in 10**15 times.
DIGEST_BYTES = 8
# Housekeeping has other work, and comes back within seconds.
SECONDS_A_RUN = 1.0

# One statement has one snapshot, so it finds each move once even while the log is being compacted.
_EITHER_FORM = """
    SELECT revision, CAST(moves AS text), NULL FROM solves_batch WHERE attempt_id = %s
    UNION ALL SELECT 0, NULL, moves FROM solves_compactlog WHERE attempt_id = %s
    ORDER BY 1
"""


def move_log(attempt: Attempt) -> list[Move]:
    """The moves up to the attempt's revision, even if more have been saved since it was read."""
    if not attempt.revision:
        return []
    with connection.cursor() as cursor:
        cursor.execute(_EITHER_FORM, [attempt.pk, attempt.pk])
        texts = [text or zlib.decompress(packed).decode() for _, text, packed in cursor.fetchall()]
    # Parsed as one text, so that many small batches cost little more than a few large ones.
    batches = json.loads(f"[{','.join(texts)}]")
    return [move for moves in batches[: attempt.revision] for move in moves]


def revision_made_by(attempt: Attempt, key: str) -> int | None:
    """None if the locked attempt has no batch with this id."""
    revision = attempt.batches.filter(key=key).values_list("revision", flat=True).first()
    if revision or attempt.is_open:
        return revision
    keys = CompactLog.objects.filter(attempt=attempt).values_list("keys", flat=True).first() or b""
    digests = [keys[at : at + DIGEST_BYTES] for at in range(0, len(keys), DIGEST_BYTES)]
    digest = _digest(key)
    return digests.index(digest) + 1 if digest in digests else None


def pack(batches: Sequence[tuple[str, str]]) -> tuple[bytes, bytes]:
    """A `CompactLog`'s keys and moves, from each batch's id and its moves as JSON, in order."""
    keys = b"".join(_digest(key) for key, _moves in batches)
    return keys, zlib.compress(",".join(moves for _key, moves in batches).encode())


def store_whole_log(attempt: Attempt, key: str, moves: list[Move]) -> None:
    """For an attempt that has ended before it is stored. The moves are its one batch."""
    _store(attempt.pk, [(key, json.dumps(moves))])


def compact(attempt: Attempt) -> None:
    """For a locked attempt that is ending. No request holds its locks for a long log."""
    if attempt.change_count > LONG_LOG:
        compact_later(attempt.pk, attempt.pk)
    elif attempt.revision:
        _compact(attempt.pk)


def compact_later(first_id: int, last_id: int) -> None:
    """Leaves it to housekeeping to compact the logs of the ended attempts in this range."""
    COMPACTION.ask(first_id=first_id, last_id=last_id)


def _digest(key: str) -> bytes:
    return blake2b(key.encode(), digest_size=DIGEST_BYTES).digest()


def _compact(attempt_id: int) -> None:
    """Every finish runs this, and the ORM would take longer to build it than it takes to run."""
    with connection.cursor() as cursor:
        cursor.execute(
            'SELECT "key", CAST(moves AS text) FROM solves_batch WHERE attempt_id = %s '
            "ORDER BY revision",
            [attempt_id],
        )
        if batches := cursor.fetchall():
            _store(attempt_id, batches)
            cursor.execute("DELETE FROM solves_batch WHERE attempt_id = %s", [attempt_id])


def _store(attempt_id: int, batches: Sequence[tuple[str, str]]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "INSERT INTO solves_compactlog (attempt_id, keys, moves) VALUES (%s, %s, %s)",
            [attempt_id, *pack(batches)],
        )


def _compact_ranges(ranges: list[State]) -> None:
    deadline = time.monotonic() + SECONDS_A_RUN
    # Narrow ones first, so that none waits for all the logs of an earlier release.
    for ids in sorted(ranges, key=lambda ids: ids["last_id"] - ids["first_id"]):
        _compact_range(deadline, **ids)


def _compact_range(deadline: float, first_id: int, last_id: int) -> None:
    """A write takes one log and one lock, so it is as bounded as a log, and cannot deadlock."""
    owners = Batch.objects.order_by("attempt_id").values_list("attempt_id", flat=True)
    while attempt_id := owners.filter(attempt__gte=first_id, attempt__lte=last_id).first():
        if time.monotonic() > deadline:
            compact_later(attempt_id, last_id)
            return
        with short_write():
            if Attempt.objects.over().filter(pk=attempt_id).select_for_update(no_key=True).exists():
                _compact(attempt_id)
        first_id = attempt_id + 1


COMPACTION = LongJobType("compact_logs", _compact_ranges)

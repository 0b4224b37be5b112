"""Each process keeps a contest's standings for a second, so a poll costs little however many play.

A copy is dropped at once when the contest's `version` or its state changes. Only moves wait.
"""

import json
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Lock
from typing import Any

from django.utils import timezone
from django.utils.translation import get_language

from contests.ending import settle
from contests.models import Contest, State
from contests.standings import Row, ranked, read_rows

LIFETIME = timedelta(seconds=1)
MOST_KEPT = 200

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Snapshot:
    """What is the same for every viewer. Threads share it, so nothing in it is ever changed."""

    taken_at: datetime
    version: int
    state: State
    blanks: int
    host: Row | None
    rematch: str | None
    rows: list[Row]
    # The rows as the API gives them, and the same as JSON.
    lines: list[dict[str, Any]]
    encoded: list[bytes]
    # Where each player's row is.
    positions: dict[int, int]

    def is_fresh(self, now: datetime) -> bool:
        return timedelta() <= now - self.taken_at < LIFETIME


_kept: dict[tuple[str, str | None], Snapshot] = {}
_changing = Lock()
# One thread reads a contest afresh, and the others that want it wait for that copy.
_taking = [Lock() for _stripe in range(16)]


def snapshot_of(contest: Contest) -> Snapshot:
    key = (contest.code, get_language())
    if kept := _usable(key, contest):
        return kept
    with _taking[contest.pk % len(_taking)]:
        if kept := _usable(key, contest):
            return kept
        taken = _take(contest, timezone.now())
        with _changing:
            now = timezone.now()
            for stale in [one for one, copy in _kept.items() if not copy.is_fresh(now)]:
                del _kept[stale]
            if key in _kept or len(_kept) < MOST_KEPT:
                _kept[key] = taken
    return taken


def _usable(key: tuple[str, str | None], contest: Contest) -> Snapshot | None:
    kept, now = _kept.get(key), timezone.now()
    current = (contest.version, contest.state(now))
    return kept if kept and kept.is_fresh(now) and (kept.version, kept.state) == current else None


def forget(code: str) -> None:
    with _changing:
        for key in [one for one in _kept if one[0] == code]:
            del _kept[key]


def _take(contest: Contest, now: datetime) -> Snapshot:
    rows = read_rows(contest, final=False) if contest.state(now) != State.OVER else None
    state = settle(contest, rows)
    over = state == State.OVER
    if rows is None or over:
        rows = read_rows(contest, final=over)
    active = [row for row in rows if row.active]
    hosts = [row for row in active if row.player_id == contest.host_id] or active
    following = Contest.objects.filter(previous=contest).values_list("code", flat=True)
    table = ranked(contest, rows, state)
    lines = [_line(row, over=over) for row in table]
    return Snapshot(
        taken_at=now,
        version=contest.version,
        state=state,
        blanks=contest.game.blanks,
        host=hosts[0] if hosts else None,
        rematch=following.first() if over else None,
        rows=table,
        lines=lines,
        encoded=[to_json(line).encode() for line in lines],
        positions={row.player_id: at for at, row in enumerate(table) if row.player_id},
    )


def _line(row: Row, *, over: bool) -> dict[str, Any]:
    return {
        "id": row.id,
        "name": row.name,
        "guest": row.guest,
        "place": row.place,
        "status": str(row.status),
        "filled": row.filled,
        "elapsed_ms": row.elapsed_ms,
        "points": row.points,
        "total_points": row.total_points,
        "right": row.right if over else None,
        "attempt": row.attempt_id if over else None,
    }

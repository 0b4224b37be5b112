"""Each process keeps a contest's standings for a second, so a poll costs little however many play.

A copy is dropped at once when the contest's `version` or its state changes. Only moves wait.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Lock
from typing import Any

from django.utils import timezone
from django.utils.translation import get_language

from contests.ending import settle
from contests.models import Contest, Outcome, State
from contests.nicknames import distinct_names
from contests.standings import Standing, ranked, read_rows, sitting_out
from solves.templatetags.clock import clock

LIFETIME = timedelta(seconds=1)
MAX_KEPT = 200

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Snapshot:
    """What is the same for every viewer. Threads share it, so nothing in it is ever changed."""

    taken_at: datetime
    version: int
    state: State
    blanks: int
    host: Standing | None
    # The host, or whoever stands in for them.
    in_charge: Standing | None
    rematch: str | None
    rows: list[Standing]
    # The rows as the API gives them, and the same as JSON.
    lines: list[dict[str, Any]]
    encoded: list[bytes]
    series: list[dict[str, Any]]
    # Where each player's row is. A host who watches has none.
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
            if key in _kept or len(_kept) < MAX_KEPT:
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
    stand_ins = [row for row in active if row.stands_in]
    hosts = [row for row in active if row.player_id == contest.host_id] or stand_ins or active
    following = Contest.objects.filter(previous=contest).values_list("code", flat=True)
    table = ranked(contest, rows, state)
    shows_series = contest.round > 1 and state != State.PLAYING
    series = [*table, *sitting_out(contest, table)] if shows_series else []
    series.sort(key=lambda row: -row.total_points)
    names, times = distinct_names(series or table), _times(table)
    lines = [_line(row, names[row.id], times.get(row.id), over=over) for row in table]
    return Snapshot(
        taken_at=now,
        version=contest.version,
        state=state,
        blanks=contest.game.blanks,
        host=hosts[0] if hosts else None,
        in_charge=next(iter(stand_ins or hosts), None),
        rematch=following.first() if over else None,
        rows=table,
        lines=lines,
        encoded=[to_json(line).encode() for line in lines],
        series=[{"name": names[row.id], "points": row.total_points} for row in series],
        positions={row.player_id: at for at, row in enumerate(table) if row.player_id},
    )


def _times(table: list[Standing]) -> dict[int, str]:
    """By row. Times within one second get tenths, or as many more digits as tell them apart."""
    by_second: dict[int, dict[int, int]] = defaultdict(dict)
    for row in table:
        if row.status == Outcome.SOLVED and row.elapsed_ms is not None:
            by_second[row.elapsed_ms // 1000][row.id] = row.elapsed_ms
    times = {}
    for close in by_second.values():
        fractions = {f"{ms % 1000:03}" for ms in close.values()}
        digits = next(n for n in (1, 2, 3) if len({one[:n] for one in fractions}) == len(fractions))
        for pk, ms in close.items():
            fraction = f".{ms % 1000:03}"[: digits + 1] if len(close) > 1 else ""
            times[pk] = clock(ms) + fraction
    return times


def _line(row: Standing, name: str, time: str | None, *, over: bool) -> dict[str, Any]:
    return {
        "id": row.id,
        "name": name,
        "guest": row.guest,
        "place": row.place,
        "status": str(row.status),
        "filled": row.filled,
        "elapsed_ms": row.elapsed_ms if time else None,
        "time": time,
        "points": row.points,
        "total_points": row.total_points,
        "right": row.right if over else None,
        "attempt": row.attempt_id if over else None,
        "has_review": over and row.attempt_id is not None and not row.private,
    }

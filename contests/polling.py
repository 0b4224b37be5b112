"""A contest as one viewer sees it: a shared snapshot, with their own part added.

Each process keeps the snapshot for a second, so a poll costs little however many play. A copy
is dropped at once when the contest's `version` or its state changes. Only moves wait.
"""

import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta
from threading import Lock
from typing import Any

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import get_language

from accounts.models import Player
from contests.access import is_for_class, read_code, require_member
from contests.ending import settle
from contests.hosting import may_stand_in, note_host_seen, take_charge, waits_in_vain
from contests.joining import distinct_names
from contests.models import MAX_PLAYERS, Contest, Outcome, State
from contests.refusals import UnknownContest
from contests.standings import Standing, ranked, read_rows, sitting_out
from core.links import public_link
from core.sql import columns_of
from solves.models import Attempt
from solves.templatetags.attempts import clock

LIFETIME = timedelta(seconds=1)
MAX_KEPT = 200

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_changing = Lock()
# One thread reads a contest afresh, and the others that want it wait for that copy.
_taking = [Lock() for _stripe in range(16)]

# The one query of most polls. The ORM would take longer to build it than the database to run it.
# It names its columns, since a kept plan of `*` would break when a migration adds one.
_CONTEST_AND_VIEWER = f"""
    SELECT {columns_of(Contest)},
        removed AS own_removed, attempt_id AS own_attempt, board AS own_board
    FROM contests_contest
    LEFT JOIN contests_entrant AS own ON contest_id = contests_contest.id AND own.player_id = %s
    LEFT JOIN solves_attempt ON solves_attempt.id = attempt_id
    WHERE code = %s
"""


@dataclass(frozen=True)
class Snapshot:
    """What is the same for every viewer. Threads share it, so nothing in it is ever changed."""

    taken_at: datetime
    version: int
    state: State
    blanks: int
    is_for_class: bool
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
    active = [row for row in rows if row.active and not row.pupil_name]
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
        is_for_class=is_for_class(contest),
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


@dataclass(frozen=True)
class Description:
    fields: dict[str, Any]
    snapshot: Snapshot
    # The viewer's own line, by its position, if they have moved since the snapshot.
    newer: dict[int, dict[str, Any]]

    def as_dict(self) -> dict[str, Any]:
        lines = [dict(self.newer.get(at, line)) for at, line in enumerate(self.snapshot.lines)]
        return {**self.fields, "standings": lines}

    def as_json(self) -> bytes:
        lines = list(self.snapshot.encoded)
        for at, line in self.newer.items():
            lines[at] = to_json(line).encode()
        without_last_brace = to_json(self.fields).encode()[:-1]
        return b'%b,"standings":[%b]}' % (without_last_brace, b",".join(lines))


def describe(
    contest: Contest, viewer: Player | None, request: HttpRequest | None = None
) -> dict[str, Any]:
    """What `GET contests/<code>/` gives. Without a request, `url` is only a path."""
    return look_at(contest.code, viewer, request).as_dict()


def look_at(code: str, viewer: Player | None, request: HttpRequest | None) -> Description:
    found = Contest.objects.raw(_CONTEST_AND_VIEWER, [viewer and viewer.pk, read_code(code)])
    contest: Any = next(iter(found), None)
    if contest is None:
        raise UnknownContest
    snapshot = snapshot_of(contest)
    if viewer and _changes_hands(contest, snapshot, viewer):
        take_charge(viewer, contest)
        snapshot = snapshot_of(contest)
    at = snapshot.positions.get(viewer.pk) if viewer else None
    if at is None or snapshot.is_for_class:
        require_member(viewer, contest)
    now, state, in_charge = timezone.now(), snapshot.state, snapshot.in_charge
    own = None if at is None else snapshot.rows[at]
    is_host = bool(viewer and in_charge and in_charge.player_id == viewer.pk)
    if is_host:
        note_host_seen(contest, now)
    host_id = snapshot.host.player_id if snapshot.host else None
    host_away = in_charge is not snapshot.host
    is_kept_waiting = bool(own and own.may_end and waits_in_vain(own, snapshot.rows, host_id, now))
    began = state in (State.PLAYING, State.OVER) and not contest.cancelled
    path = contest.get_absolute_url()
    fields = {
        "code": contest.code,
        "url": public_link(request, path).url if request else path,
        "state": state.value,
        "now_ms": _epoch_ms(now),
        "starts_at_ms": _epoch_ms(contest.starts_at),
        "ends_at_ms": _epoch_ms(contest.ends_at),
        "variant": contest.variant,
        "level": contest.level_id,
        "minutes": contest.minutes,
        "blanks": snapshot.blanks if began else None,
        "round": contest.round,
        "members_only": contest.members_only,
        "cancelled": contest.cancelled,
        "max_players": MAX_PLAYERS,
        "host": in_charge.id if in_charge and not in_charge.watching else None,
        "host_away": host_away,
        "rematch": snapshot.rematch,
        "is_host": is_host,
        "can_start": state == State.LOBBY and is_host and bool(snapshot.rows),
        "can_end": state != State.OVER and ((is_host and not host_away) or is_kept_waiting),
        "can_review": state == State.OVER and _has_played(contest, viewer, own),
        "watching": is_host and own is None,
        "removed": bool(contest.own_removed),
        "me": own.id if own else None,
        "attempt": contest.own_attempt if own else None,
        "series": snapshot.series,
    }
    newer = {}
    if at is not None and state == State.OVER and contest.own_attempt:
        # A private player's review opens for them alone.
        newer[at] = {**snapshot.lines[at], "has_review": True}
    if at is not None and state == State.PLAYING and contest.own_board:
        line = snapshot.lines[at]
        if line["status"] in (Outcome.WAITING, Outcome.PLAYING):
            filled = snapshot.blanks - contest.own_board.count("0")
            newer[at] = {**line, "status": Outcome.PLAYING.value, "filled": filled}
    return Description(fields, snapshot, newer)


def _changes_hands(contest: Contest, snapshot: Snapshot, viewer: Player) -> bool:
    """Whether the viewer is a host who is back, or a player who has waited long enough for one."""
    host, in_charge = snapshot.host, snapshot.in_charge
    if host is None or in_charge is None or in_charge.player_id == viewer.pk:
        return False
    if host.player_id == viewer.pk:
        return True
    at = snapshot.positions.get(viewer.pk)
    if at is None or not snapshot.rows[at].active or viewer.is_pupil:
        return False
    moves = host.moved_at, in_charge.moved_at
    return may_stand_in(contest, snapshot.rows[at].joined_at, moves, timezone.now())


def _has_played(contest: Contest, viewer: Player | None, own: Standing | None) -> bool:
    """A review shows the answer, so it opens only for those whose go at the game is over."""
    if own and own.attempt_id:
        return True
    goes = Attempt.objects.over().filter(game=contest.game_id)
    return viewer is not None and goes.filter(player=viewer).exists()


def _epoch_ms(moment: datetime | None) -> int | None:
    return round(moment.timestamp() * 1000) if moment else None

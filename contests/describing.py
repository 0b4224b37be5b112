"""A contest as one viewer sees it: the shared snapshot, with their own part added."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from contests.access import read_code, require_member
from contests.hosting import may_stand_in, note_host_seen, take_charge, waits_in_vain
from contests.models import MAX_PLAYERS, Contest, Outcome, State
from contests.refusals import UnknownContest
from contests.snapshots import Snapshot, snapshot_of, to_json
from contests.standings import Standing
from core.links import public_link
from solves.models import Attempt

# The one query of most polls. The ORM would take longer to build it than the database to run it.
_CONTEST_AND_VIEWER = """
    SELECT contest.*, removed AS own_removed, attempt_id AS own_attempt, board AS own_board
    FROM contests_contest AS contest
    LEFT JOIN contests_entrant AS own ON own.contest_id = contest.id AND own.player_id = %s
    LEFT JOIN solves_attempt ON solves_attempt.id = attempt_id
    WHERE code = %s
"""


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
    if at is None:
        require_member(viewer, contest)
    now, state, in_charge = timezone.now(), snapshot.state, snapshot.in_charge
    own = None if at is None else snapshot.rows[at]
    is_host = bool(viewer and in_charge and in_charge.player_id == viewer.pk)
    if is_host:
        note_host_seen(contest, now)
    host_id = snapshot.host.player_id if snapshot.host else None
    host_away = in_charge is not snapshot.host
    is_kept_waiting = bool(own and own.is_done and waits_in_vain(own, snapshot.rows, host_id, now))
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
    if at is None or not snapshot.rows[at].active:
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

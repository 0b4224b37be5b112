"""Who stands where in a contest, and the points that places give."""

import math
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import nameless
from contests.models import Contest, Entrant, Outcome, State
from games.models import Game
from solves.models import ModerationStatus, Status, Unranked

_ORDER = {outcome: at for at, outcome in enumerate(Outcome.values)}


@dataclass
class Standing:
    """One line of the table. Its `right` is 0 until the end, since it would give away digits."""

    id: int
    player_id: int | None
    attempt_id: int | None
    username: str | None
    nickname: str
    pupil_name: str
    must_rename: bool
    private: bool
    shown: bool
    # Whether they are still there to play or to host.
    active: bool
    watching: bool
    stands_in: bool
    joined_at: datetime
    moved_at: datetime | None
    finished_at: datetime | None
    points_before: int
    finish_order: int | None
    status: str = Outcome.WAITING
    filled: int = 0
    right: int = 0
    elapsed_ms: int | None = None
    place: int | None = None
    points: int = 0

    @property
    def guest(self) -> bool:
        return self.player_id is not None and self.username is None

    @property
    def name(self) -> str:
        if self.player_id is None:
            # The spare row of a guest and an account that were merged keeps its nickname.
            return self.nickname or _("Deleted player")
        if self.pupil_name:
            return self.pupil_name
        if self.username and not self.must_rename:
            return self.username
        # A guest has no nickname once a curator has hidden it.
        return self.nickname if self.guest and self.nickname else nameless(self.player_id)

    @property
    def total_points(self) -> int:
        return self.points_before + self.points

    @property
    def is_done(self) -> bool:
        return self.status not in (Outcome.WAITING, Outcome.PLAYING)

    @property
    def may_end(self) -> bool:
        """Whether they could end a contest in which they wait in vain."""
        return self.is_done and not self.pupil_name

    @property
    def finish_key(self) -> tuple[float, int]:
        """Lower is sooner. Whoever has no stored order finished after all those who have one."""
        if self.finish_order:
            return self.finish_order, 0
        return math.inf, self.elapsed_ms or 0


def _columns(entrants: QuerySet[Entrant]) -> QuerySet[Entrant, Any]:
    # Plain tuples, since making 200 of each model would cost several times the query.
    return entrants.order_by("pk").values_list(
        *("id", "player_id", "attempt_id", "nickname", "left", "watching", "stands_in"),
        *("joined_at", "points_before", "points"),
        *("outcome", "filled", "right", "elapsed_ms", "finish_order"),
        *("player__user__username", "player__must_rename", "player__private"),
        *("player__banned", "player__deactivated", "player__pupil_name"),
        *("attempt__status", "attempt__board", "attempt__clock_ms", "attempt__review"),
        *("attempt__unranked_reason", "attempt__active_at", "attempt__finished_at"),
        named=True,
    )


def read_rows(contest: Contest, *, final: bool) -> list[Standing]:
    """Everyone who attends, in the order of joining. Only `final` rows count right cells."""
    rows = []
    for found in _columns(Entrant.objects.attending().filter(contest=contest)):
        row = _row(found)
        if found.outcome:
            row.status, row.filled, row.elapsed_ms = found.outcome, found.filled, found.elapsed_ms
            row.right = found.right if final else 0
        elif found.attempt_id:
            _read_attempt(contest.game, row, found, final=final)
        rows.append(row)
    return rows


def sitting_out(contest: Contest, table: list[Standing]) -> list[Standing]:
    """Those who have played an earlier round and are not in this one, with their points."""
    series = Entrant.objects.filter(contest__series=contest.series, player__isnull=False)
    in_table = Q(player__in=[row.player_id for row in table if row.player_id])
    removed = Q(player__in=series.filter(removed=True).values("player"))
    earlier = series.present().filter(contest__round__lt=contest.round).exclude(in_table | removed)
    latest = {}
    for found in _columns(earlier):
        row = latest[found.player_id] = _row(found)
        row.points = found.points
    return [row for row in latest.values() if row.shown]


def ranked(contest: Contest, rows: list[Standing], state: State) -> list[Standing]:
    """Sorts the players that others may see, and gives them places. Equal results share one."""
    table = [row for row in rows if row.shown and not row.watching]
    if state in (State.LOBBY, State.COUNTDOWN) or contest.cancelled:
        return sorted(table, key=lambda row: -row.points_before)
    over = state == State.OVER

    def result(row: Standing) -> tuple[float, ...]:
        if row.status == Outcome.SOLVED:
            return _ORDER[row.status], *row.finish_key
        progress = (row.right if over else row.filled) if row.status == Outcome.PLAYING else 0
        return _ORDER[row.status], -progress

    table.sort(key=result)
    places: dict[tuple[float, ...], int] = {}
    for position, row in enumerate(table, 1):
        row.place = places.setdefault(result(row), position)
        if not over:
            continue
        if row.status == Outcome.SOLVED or (row.status == Outcome.PLAYING and row.right):
            row.points = len(table) + 1 - row.place
        else:
            # Or an empty board would come second among players who all did nothing.
            row.place = len(table)
    return table


def _row(found: Any) -> Standing:
    shown = not (found.player__banned or found.player__deactivated)
    return Standing(
        id=found.id,
        player_id=found.player_id,
        attempt_id=found.attempt_id,
        username=found.player__user__username,
        nickname=found.nickname,
        pupil_name=found.player__pupil_name or "",
        must_rename=bool(found.player__must_rename),
        # The spare row of a merge has no player to ask.
        private=found.player__private is not False,
        shown=shown,
        active=shown and not found.left and found.player_id is not None,
        watching=found.watching,
        stands_in=found.stands_in,
        joined_at=found.joined_at,
        moved_at=found.attempt__active_at,
        finished_at=found.attempt__finished_at,
        points_before=found.points_before,
        finish_order=found.finish_order,
    )


def _read_attempt(game: Game, row: Standing, found: Any, *, final: bool) -> None:
    """No move is saved after the end, so an attempt's board is also its board at the end."""
    status, board = found.attempt__status, found.attempt__board
    row.status = Outcome.PLAYING
    if status == Status.SOLVED:
        is_rejected = found.attempt__review == ModerationStatus.REJECTED
        row.status = Outcome.UNRANKED if is_rejected else Outcome.SOLVED
        row.elapsed_ms = found.attempt__clock_ms
    elif status == Status.GIVEN_UP and found.attempt__unranked_reason != Unranked.TIME_UP:
        row.status = Outcome.GIVEN_UP
    row.filled = game.blanks - board.count("0")
    if final:
        same = sum(digit == answer for digit, answer in zip(board, game.answer, strict=True))
        row.right = same - (len(board) - game.blanks)

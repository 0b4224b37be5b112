"""Who stands where in a contest, and the points that places give."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import nameless
from contests.models import Contest, Entrant, Outcome, State
from core.prepared import Prepared, Slot
from games.models import Game
from solves.models import Status, Unranked

_ORDER = {outcome: at for at, outcome in enumerate(Outcome.values)}
_SCORING = (Outcome.SOLVED, Outcome.PLAYING)


@dataclass
class Row:
    """One line of the table. Its `right` is 0 until the end, since it would give away digits."""

    id: int
    player_id: int | None
    attempt_id: int | None
    username: str | None
    nickname: str
    must_rename: bool
    shown: bool
    # Whether they are still there to play or to host.
    active: bool
    joined_at: datetime
    finished_at: datetime | None
    points_before: int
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
        if self.username and not self.must_rename:
            return self.username
        # A guest has no nickname once a curator has hidden it.
        return self.nickname if self.guest and self.nickname else nameless(self.player_id)

    @property
    def total_points(self) -> int:
        return self.points_before + self.points

    @property
    def entrant(self) -> Entrant:
        """It costs a query."""
        return Entrant.objects.get(pk=self.id)


def _entrants() -> QuerySet[Entrant, Any]:
    # Plain tuples, since making 200 of each model would cost several times the query.
    return (
        Entrant.objects.present()
        .filter(contest=Slot("contest"))
        .order_by("pk")
        .values_list(
            *("id", "player_id", "attempt_id", "nickname", "left", "joined_at", "points_before"),
            *("outcome", "filled", "right", "elapsed_ms"),
            *("player__user__username", "player__must_rename"),
            *("player__banned", "player__deactivated"),
            *("attempt__status", "attempt__board", "attempt__clock_ms"),
            *("attempt__unranked_reason", "attempt__finished_at"),
            named=True,
        )
    )


_ENTRANTS = Prepared(_entrants)


def standings(contest: Contest, now: datetime | None = None) -> list[Row]:
    """The table as others see it, the best first."""
    state = contest.state(now or timezone.now())
    return ranked(contest, read_rows(contest, final=state == State.OVER), state)


def read_rows(contest: Contest, *, final: bool) -> list[Row]:
    """Everyone who has a place, in the order of joining. Only `final` rows count right cells."""
    rows = []
    for found in _ENTRANTS.rows(contest=contest.pk):
        shown = not (found.player__banned or found.player__deactivated)
        row = Row(
            id=found.id,
            player_id=found.player_id,
            attempt_id=found.attempt_id,
            username=found.player__user__username,
            nickname=found.nickname,
            must_rename=bool(found.player__must_rename),
            shown=shown,
            active=shown and not found.left and found.player_id is not None,
            joined_at=found.joined_at,
            finished_at=found.attempt__finished_at,
            points_before=found.points_before,
        )
        if found.outcome:
            row.status, row.filled, row.elapsed_ms = found.outcome, found.filled, found.elapsed_ms
            row.right = found.right if final else 0
        elif found.attempt_id:
            _read_attempt(contest.game, row, found, final=final)
        rows.append(row)
    return rows


def ranked(contest: Contest, rows: list[Row], state: State) -> list[Row]:
    """Sorts the rows that others may see, and gives them places. Equal results share one."""
    table = [row for row in rows if row.shown]
    if state in (State.LOBBY, State.COUNTDOWN) or contest.cancelled:
        return sorted(table, key=lambda row: -row.points_before)
    over = state == State.OVER

    def result(row: Row) -> tuple[int, int]:
        progress = (row.right if over else row.filled) if row.status == Outcome.PLAYING else 0
        return _ORDER[row.status], row.elapsed_ms or -progress

    table.sort(key=result)
    places: dict[tuple[int, int], int] = {}
    for position, row in enumerate(table, 1):
        row.place = places.setdefault(result(row), position)
        if over and row.status in _SCORING:
            row.points = len(table) + 1 - row.place
    return table


def _read_attempt(game: Game, row: Row, found: Any, *, final: bool) -> None:
    """No move is saved after the end, so an attempt's board is also its board at the end."""
    status, board = found.attempt__status, found.attempt__board
    row.status = Outcome.PLAYING
    if status == Status.SOLVED:
        row.status, row.elapsed_ms = Outcome.SOLVED, found.attempt__clock_ms
    elif status == Status.GIVEN_UP and found.attempt__unranked_reason != Unranked.TIME_UP:
        row.status = Outcome.GIVEN_UP
    row.filled = game.blanks - board.count("0")
    if final:
        same = sum(digit == answer for digit, answer in zip(board, game.answer, strict=True))
        row.right = same - (len(board) - game.blanks)

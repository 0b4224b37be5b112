"""Reads a leaderboard. Ties go to the earlier finish, so no two players share a rank."""

from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Player
from core.paging import Page, take_page
from leaderboards.models import ORDER, BestTime

NEIGHBOURS = 2
COLUMNS = ("player_id", "player__user__username", "elapsed_ms", "finished_at", "solve_id")


@dataclass(frozen=True)
class Place:
    rank: int
    player_id: int
    username: str | None
    elapsed_ms: int
    finished_at: datetime
    solve_id: int

    def as_json(self) -> dict[str, Any]:
        return {"rank": self.rank, "username": self.username, "elapsed_ms": self.elapsed_ms}


@dataclass(frozen=True)
class Standings:
    page: Page[Any]
    places: list[Place]
    me: Place | None
    # The player's place between its neighbours. For a guest, the place that they would take.
    around_me: list[Place]

    @property
    def rows(self) -> list[Place | None]:
        """The page and the player's neighbourhood as one table, with None at a gap."""
        by_player = {place.player_id: place for place in (*self.around_me, *self.places)}
        rows: list[Place | None] = []
        last = None
        for place in sorted(by_player.values(), key=attrgetter(*ORDER)):
            if last and place.rank > last.rank + 1:
                rows.append(None)
            rows.append(last := place)
        return rows

    def as_json(self) -> dict[str, Any]:
        return {
            "results": [place.as_json() for place in self.places],
            "me": self.me.as_json() if self.me else None,
            "around_me": [place.as_json() for place in self.around_me],
            "next_page": self.page.next,
        }


def standings(key: str, player: Player | None, page_number: int = 1) -> Standings:
    page = take_page(_listed(key).values_list(*COLUMNS), page_number)
    places = [Place(rank, *row) for rank, row in enumerate(page.items, page.offset + 1)]
    me = place_of(key, player)
    return Standings(page, places, me, _around(key, player, me) if player and me else [])


def place_of(key: str, player: Player | None) -> Place | None:
    if player is None:
        return None
    row = BestTime.objects.filter(leaderboard=key, player=player).values_list(*COLUMNS).first()
    if row is None:
        return None
    return Place(_ahead_of(key, Place(0, *row)).count() + 1, *row)


def size_of(key: str) -> int:
    return _listed(key).count()


def _listed(key: str) -> QuerySet[BestTime]:
    return BestTime.objects.filter(leaderboard=key, listed=True).order_by(*ORDER)


def _ahead_of(key: str, me: Place) -> QuerySet[BestTime]:
    return _listed(key).filter(_side_of(me, "lt"), elapsed_ms__lte=me.elapsed_ms)


def _side_of(me: Place, side: str) -> Q:
    """Compares by `ORDER`, among rows that a range on the time has already narrowed."""
    return (
        Q(**{f"elapsed_ms__{side}": me.elapsed_ms})
        | Q(**{f"finished_at__{side}": me.finished_at})
        | Q(finished_at=me.finished_at, **{f"player__{side}": me.player_id})
    )


def _around(key: str, player: Player, me: Place) -> list[Place]:
    ahead = _ahead_of(key, me).reverse().values_list(*COLUMNS)[:NEIGHBOURS]
    behind = _listed(key).filter(_side_of(me, "gt"), elapsed_ms__gte=me.elapsed_ms)
    above = [Place(me.rank - step, *row) for step, row in enumerate(ahead, 1)]
    # An unlisted player pushes nobody down.
    following = me.rank + 1 if player.is_listed else me.rank
    rows = behind.values_list(*COLUMNS)[:NEIGHBOURS]
    return [*reversed(above), me, *(Place(rank, *row) for rank, row in enumerate(rows, following))]

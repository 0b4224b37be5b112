"""Reads a leaderboard. Ties go to the earlier finish, so no two players share a rank."""

from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.db.models import Func, IntegerField, Lookup, OuterRef, QuerySet, Subquery
from django.db.models.lookups import GreaterThan, LessThan

from accounts.models import Player
from core.paging import Page, take_page
from leaderboards.models import ORDER, BestTime
from solves.visibility import PLAYER_COLUMNS, Appearance, appearance

NEIGHBOURS = 2
TOP_PLACES = 5
COLUMNS = ("elapsed_ms", "finished_at", "solve_id", "listed", *PLAYER_COLUMNS)


@dataclass(frozen=True)
class Place:
    rank: int
    player_id: int
    who: Appearance
    elapsed_ms: int
    finished_at: datetime
    solve_id: int
    listed: bool  # If not, the rank is one that the player would take, and is another's.

    def as_json(self) -> dict[str, Any]:
        return {"rank": self.rank, "username": self.who.name, "elapsed_ms": self.elapsed_ms}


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

    @property
    def few_rows(self) -> list[Place | None]:
        """The first few places and those around the player's, with None at a gap."""
        near = {place.player_id for place in self.around_me}
        rows: list[Place | None] = []
        for place in self.rows:
            if place and (place.rank <= TOP_PLACES or place.player_id in near):
                rows.append(place)
            elif rows and rows[-1]:
                rows.append(None)
        return rows

    def as_json(self) -> dict[str, Any]:
        return {
            "results": [place.as_json() for place in self.places],
            "me": self.me.as_json() if self.me else None,
            "me_listed": self.me.listed if self.me else None,
            "around_me": [place.as_json() for place in self.around_me],
            "next_page": self.page.next,
        }


def standings(key: str, player: Player | None, page_number: int = 1) -> Standings:
    page = take_page(_listed(key).values_list(*COLUMNS), page_number)
    places = [_place(player, rank, *row) for rank, row in enumerate(page.items, page.offset + 1)]
    at = next((at for at, one in enumerate(places) if player and one.player_id == player.pk), None)
    if at is not None and page_number == 1 and not page.has_next:
        # The page is the whole leaderboard, so it holds the player's neighbours too.
        around = places[max(0, at - NEIGHBOURS) : at + NEIGHBOURS + 1]
        return Standings(page, places, places[at], around)
    me = place_of(key, player)
    return Standings(page, places, me, _around(key, player, me) if player and me else [])


def place_of(key: str, player: Player | None) -> Place | None:
    if player is None:
        return None
    ahead = _beside(key, LessThan, *map(OuterRef, ORDER))
    count = Func(template="COUNT(*) + 1", output_field=IntegerField())
    own = BestTime.objects.filter(leaderboard=key, player=player)
    row = own.values_list(Subquery(ahead.order_by().values_list(count)), *COLUMNS).first()
    return _place(player, *row) if row else None


def size_of(key: str) -> int:
    return _listed(key).count()


def _place(viewer: Player | None, *row: Any) -> Place:
    """From a rank and the `COLUMNS`."""
    rank, elapsed_ms, finished_at, solve_id, listed, player_id, *columns = row
    who = appearance(viewer, player_id, *columns)
    return Place(rank, player_id, who, elapsed_ms, finished_at, solve_id, listed)


def _around(key: str, player: Player, me: Place) -> list[Place]:
    near = (_place(player, 0, *row) for row in _neighbours(key, me))
    places = sorted([*near, me], key=attrgetter(*ORDER))
    own = places.index(me)
    # An unlisted player pushes nobody down.
    return [
        replace(place, rank=me.rank + at - own - (at > own and not player.is_listed))
        for at, place in enumerate(places)
    ]


def _listed(key: str) -> QuerySet[BestTime]:
    return BestTime.objects.filter(leaderboard=key, listed=True).order_by(*ORDER)


def _beside(key: str, side: "type[Lookup[Any]]", *place: object) -> QuerySet[BestTime]:
    """The rows before or after a place, which is given by its values for `ORDER`."""
    # A function with no name is a row value, as in `(a, b) < (c, d)`. The index can seek to it.
    rows = (Func(*values, function="", output_field=IntegerField()) for values in (ORDER, place))
    return _listed(key).filter(side(*rows))


def _neighbours(key: str, me: Place) -> list[Any]:
    ahead, behind = (
        _beside(key, side, *attrgetter(*ORDER)(me)).values_list(*COLUMNS)
        for side in (LessThan, GreaterThan)
    )
    return [*ahead.reverse()[:NEIGHBOURS], *behind[:NEIGHBOURS]]

"""Reads a leaderboard. Ties go to the earlier finish, so no two players share a rank."""

from dataclasses import dataclass, replace
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.db.models import (
    Func,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
)

from accounts.models import Player
from core.paging import Page, take_page
from leaderboards.models import ORDER, BestTime
from solves.visibility import PLAYER_COLUMNS, Appearance, appearance

NEIGHBOURS = 2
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
    ahead = _beside(key, "lt", player.pk, OuterRef("elapsed_ms"), OuterRef("finished_at"))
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


def _beside(
    key: str, side: str, player_id: int, elapsed_ms: Any, finished_at: Any
) -> QuerySet[BestTime]:
    """The rows before (`lt`) or after (`gt`) a place. The range on the time lets the index seek."""
    return _listed(key).filter(
        Q(**{f"elapsed_ms__{side}e": elapsed_ms}),
        Q(**{f"elapsed_ms__{side}": elapsed_ms})
        | Q(**{f"finished_at__{side}": finished_at})
        | Q(finished_at=finished_at, **{f"player__{side}": player_id}),
    )


def _neighbours(key: str, me: Place) -> list[Any]:
    ahead, behind = (
        _beside(key, side, me.player_id, me.elapsed_ms, me.finished_at).values_list(*COLUMNS)
        for side in ("lt", "gt")
    )
    return [*ahead.reverse()[:NEIGHBOURS], *behind[:NEIGHBOURS]]

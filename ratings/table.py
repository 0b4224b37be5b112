"""Players in order of rating."""

from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Q

from accounts.models import Player, listed
from core.paging import Page, take_page
from ratings.models import Rating
from solves.visibility import PLAYER_COLUMNS, Appearance, appearance

COLUMNS = ("points", "table_points", "solves", *PLAYER_COLUMNS)


@dataclass(frozen=True)
class RatingRow:
    rank: int
    player_id: int
    who: Appearance
    points: int
    table_points: int
    solves: int
    listed: bool = True  # If not, the rank is one that the player would take, and is another's.


@dataclass(frozen=True)
class Table:
    page: Page[Any]
    results: list[RatingRow]
    me: RatingRow | None

    @property
    def rows(self) -> list[RatingRow | None]:
        """The page and the player's own row in order, with None at a gap."""
        by_player = {row.player_id: row for row in (self.me, *self.results) if row}
        rows: list[RatingRow | None] = []
        next_rank = None
        for row in sorted(by_player.values(), key=lambda row: (row.rank, row.listed)):
            if next_rank and row.rank > next_rank:
                rows.append(None)
            rows.append(row)
            next_rank = row.rank + 1 if row.listed else row.rank
        return rows


def rating_table(player: Player | None, page_number: int) -> Table:
    rated = Rating.objects.filter(solves__gt=0)
    on_table = rated.filter(listed("player__"))
    rows = on_table.order_by("-table_points", "player").values_list(*COLUMNS)
    page = take_page(rows, page_number)
    results = [_row(player, rank, *row) for rank, row in enumerate(page.items, page.offset + 1)]
    mine = rated.filter(player=player).values_list(*COLUMNS).first() if player else None
    if player is None or mine is None:
        return Table(page, results, None)
    me = _row(player, 0, *mine)
    tied_ahead = Q(table_points=me.table_points, player__lt=me.player_id)
    ahead = on_table.filter(Q(table_points__gt=me.table_points) | tied_ahead).count()
    return Table(page, results, replace(me, rank=ahead + 1, listed=player.is_listed))


def _row(viewer: Player | None, *row: Any) -> RatingRow:
    """From a rank and the `COLUMNS`."""
    rank, points, table_points, solves, player_id, *columns = row
    who = appearance(viewer, player_id, *columns)
    return RatingRow(rank, player_id, who, points, table_points, solves)


def rating_of(player: Player) -> Rating | None:
    """None until a solve has counted."""
    return Rating.objects.filter(player=player, solves__gt=0).first()

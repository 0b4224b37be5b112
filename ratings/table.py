"""Players in order of rating."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from accounts.models import Player
from core.paging import Page, take_page
from ratings.models import Rating

COLUMNS = ("player_id", "player__user__username", "points", "table_points", "solves")


@dataclass(frozen=True)
class Row:
    rank: int
    player_id: int
    username: str | None
    points: int
    table_points: int
    solves: int


@dataclass(frozen=True)
class Table:
    page: Page[Any]
    results: list[Row]
    me: Row | None


def rating_table(player: Player | None, page_number: int) -> Table:
    rated = Rating.objects.filter(solves__gt=0)
    listed = rated.filter(player__user__isnull=False, player__off_leaderboards=False)
    rows = listed.order_by("-table_points", "player").values_list(*COLUMNS)
    page = take_page(rows, page_number)
    results = [Row(rank, *row) for rank, row in enumerate(page.items, page.offset + 1)]
    mine = rated.filter(player=player).values_list(*COLUMNS).first() if player else None
    if mine is None:
        return Table(page, results, None)
    me = Row(0, *mine)
    tied_ahead = Q(table_points=me.table_points, player__lt=me.player_id)
    ahead = listed.filter(Q(table_points__gt=me.table_points) | tied_ahead).count()
    return Table(page, results, Row(ahead + 1, *mine))


def points_of(player: Player) -> int | None:
    """None until a solve has counted."""
    return (
        Rating.objects.filter(player=player, solves__gt=0).values_list("points", flat=True).first()
    )

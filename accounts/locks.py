"""The one order of row locks. A transaction may skip a step, but never goes back to one.

1. Players, and then every superuser's account if one of them may stop being one
2. Clubs
3. Contests, each followed by its entrants and its game
4. Attempts
5. The full lock on a player who is about to be deleted

Rows of one kind are locked by rising id. At the commit PostgreSQL also takes a share lock on each
row that a new or twice-updated row refers to. Only the full lock (`FOR UPDATE`) holds that up, so
step 1 is `FOR NO KEY UPDATE`, and step 5 comes after every row whose holder may refer to the
player. Clubs are locked in full, so whoever locks a club's contest locks the club first.
"""

from typing import Any

from django.apps import apps
from django.db import connection
from django.db.models import QuerySet


def lock_rows(rows: QuerySet[Any]) -> list[int]:
    """Returns their ids."""
    locking = rows.select_for_update(of=("self",), no_key=True)
    return list(locking.order_by("pk").values_list("pk", flat=True))


def lock_clubs_and_contests(*player_ids: int) -> None:
    """Steps 2 and 3, for players whom the caller has locked."""
    if not connection.features.has_select_for_update:
        return
    entered = _rows("contests.Entrant").filter(player__in=player_ids)
    # With their other rounds, into which points are carried.
    contests = _rows("contests.Contest").filter(series__in=entered.values("contest__series"))
    joined = _rows("clubs.Membership").filter(player__in=player_ids).order_by().values("club")
    lock_rows(_rows("clubs.Club").filter(pk__in=joined.union(contests.values("club"))))
    # A rematch that was made during the wait has brought them into one more contest.
    locked: list[int] = []
    while more := lock_rows(contests.exclude(pk__in=locked)):
        locked += more


def _rows(model: str) -> QuerySet[Any]:
    """By name, since these models are in the apps above this one."""
    rows: QuerySet[Any] = apps.get_model(model).objects.all()
    return rows

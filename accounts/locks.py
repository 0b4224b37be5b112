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

from django.db.models import QuerySet


def lock_rows(rows: QuerySet[Any]) -> list[int]:
    """Returns their ids."""
    locking = rows.select_for_update(of=("self",), no_key=True)
    return list(locking.order_by("pk").values_list("pk", flat=True))

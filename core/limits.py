"""Rate limits that hold across workers and servers, at the cost of one statement.

Cache-based limiters read and then write, so parallel requests slip past them. The statement is
plain SQL for that atomicity: the ORM has no upsert with a condition.
"""

from dataclasses import dataclass

from django.utils import timezone

from core.models import Counter
from core.prepared import planned_cursor
from core.refusals import TooManyRequests

WINDOW_SECONDS = 600
CLEARED_AT_A_TIME = 500
COUNT = """
    INSERT INTO core_counter ("key", uses, ends) VALUES (%s, %s, %s)
    ON CONFLICT ("key") DO UPDATE SET uses = core_counter.uses + excluded.uses
    WHERE core_counter.uses + excluded.uses <= %s
"""


@dataclass(frozen=True)
class Limit:
    name: str
    most: int  # in each window

    def count(self, who: object, uses: int = 1) -> None:
        """Raises TooManyRequests past the limit. Call it outside any transaction."""
        now = int(timezone.now().timestamp())
        ends = now - now % WINDOW_SECONDS + WINDOW_SECONDS
        with planned_cursor() as cursor:
            cursor.execute(COUNT, [f"{self.name}:{who}:{ends}", uses, ends, self.most])
            if not cursor.rowcount:
                raise TooManyRequests(ends - now)


# For each player, so that a class behind one address does not share them.
STARTS = Limit("start", 300)
HELP = Limit("help", 1200)
IMPORTS = Limit("import", 300)
EXPORTS = Limit("export", 300)
# For each address, since these need no player.
NEW_GUESTS = Limit("guest", 2000)
OWN_PUZZLES = Limit("own", 1000)
PICTURES = Limit("picture", 1000)


def clear_expired() -> int:
    """Deletes some counters whose window has ended, and returns how many."""
    ended = Counter.objects.filter(ends__lte=timezone.now().timestamp())
    return Counter.objects.filter(pk__in=ended.values("pk")[:CLEARED_AT_A_TIME]).delete()[0]

"""Rate limits, and each address's budgets. They hold across workers and servers.

Cache-based limiters read and then write, so parallel requests slip past them. The statement is
plain SQL for that atomicity: the ORM has no upsert with a condition.
"""

import math
import threading
from collections import defaultdict
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Network, ip_address

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import ngettext
from rest_framework.request import Request

from core.models import Counter
from core.refusals import TooManyRequests

WINDOW_SECONDS = 600
CLEARED_AT_A_TIME = 500
# A process tells the database what an address has spent in steps of this share of its budget.
REPORTED_SHARE = 0.01
COUNT = """
    INSERT INTO core_counter ("key", uses, ends) VALUES (%s, %s, %s)
    ON CONFLICT ("key") DO UPDATE SET uses = core_counter.uses + excluded.uses
    WHERE core_counter.uses + excluded.uses <= %s
"""
# Small writes have a share to themselves, so that nobody's bulk stops a classmate's game.
SMALL_WRITE_BYTES = 8000


@dataclass(frozen=True)
class Limit:
    name: str
    most: int  # in each window

    def count(self, who: object, uses: int = 1) -> None:
        """Raises TooManyRequests past the limit. Call it outside any transaction."""
        now, ends = _window()
        with connection.cursor() as cursor:
            cursor.execute(COUNT, [f"{self.name}:{who}:{ends}", uses, ends, self.most])
            if not cursor.rowcount:
                raise TooManyRequests(ends - now)


class Budget:
    """What an address may spend in a window, where the cost is known only after the work.

    Sums are kept in memory between reports, so that an ordinary request costs no statement.
    """

    def __init__(self, name: str, most: int) -> None:
        self.name, self.most = name, most
        self.lock = threading.Lock()
        self.ends = 0
        self.spent: defaultdict[str, float] = defaultdict(float)
        self.unreported: defaultdict[str, float] = defaultdict(float)

    def check(self, address: str) -> None:
        """Raises TooManyRequests if the budget is spent."""
        now, ends = _window()
        if self.ends == ends and self.spent.get(address, 0) >= self.most:
            minutes = math.ceil((ends - now) / 60)
            detail = ngettext(
                "You or your network asked a lot of this site. Try again in %(minutes)d minute.",
                "You or your network asked a lot of this site. Try again in %(minutes)d minutes.",
                minutes,
            )
            raise TooManyRequests(ends - now, detail % {"minutes": minutes})

    def spend(self, address: str, amount: float) -> None:
        _now, ends = _window()
        with self.lock:
            if self.ends != ends:
                self.ends = ends
                self.spent.clear()
                self.unreported.clear()
            self.spent[address] += amount
            self.unreported[address] += amount
            if self.unreported[address] < REPORTED_SHARE * self.most:
                return
            due = math.ceil(self.unreported.pop(address))
        try:
            Limit(self.name, self.most).count(address, due)
        except TooManyRequests:
            with self.lock:
                if self.ends == ends:
                    self.spent[address] = self.most
        except DatabaseError:
            # The work is done and its reply is due. This process's own sum still holds.
            pass


# A fifth of one core. `core.gate` charges it.
CPU_MS = Budget("cpu", 120_000)
# For one browser or token, so that it leaves half to the others at its address.
VISITOR_CPU_MS = Budget("visitor_cpu", 60_000)
SMALL_WRITES = Budget("small_writes", 50_000_000)
LARGE_WRITES = Budget("large_writes", 20_000_000)

NEW_GUESTS = Limit("guest", 2000)  # for each address
IMPORTS = Limit("import", 300)  # for each curator


def charge_storage(request: HttpRequest | Request, size: int) -> None:
    """Call it before storing about this many bytes. Raises TooManyRequests past the budget."""
    budget = SMALL_WRITES if size <= SMALL_WRITE_BYTES else LARGE_WRITES
    address = network_of(request)
    budget.check(address)
    budget.spend(address, size)


def _window() -> tuple[int, int]:
    """Now, and the end of the current window, in seconds since 1970."""
    now = int(timezone.now().timestamp())
    return now, now - now % WINDOW_SECONDS + WINDOW_SECONDS


def clear_expired() -> int:
    """Deletes some counters whose window has ended, and returns how many."""
    ended = Counter.objects.filter(ends__lte=timezone.now().timestamp())
    return Counter.objects.filter(pk__in=ended.values("pk")[:CLEARED_AT_A_TIME]).delete()[0]


def network_of(request: HttpRequest | Request) -> str:
    """The client's address, or its /64 for IPv6, where one household has that many."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    hops = [*forwarded, request.META.get("REMOTE_ADDR", "")]
    # Each of our proxies adds one address. Any before those are the client's own claim.
    for text in (hops[max(0, len(hops) - 1 - settings.SUDOKU_PROXIES)], hops[-1]):
        try:
            address = ip_address(text.strip())
        except ValueError:
            continue
        if isinstance(address, IPv4Address):
            return str(address)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return "unknown"

"""A rate limit that each process keeps in memory, for a route that needs no database."""

from dataclasses import dataclass

from django.core.cache.backends.locmem import LocMemCache
from django.utils import timezone

from core.limits import WINDOW_SECONDS, Limit
from core.refusals import TooManyRequests

_uses = LocMemCache("limits", {"TIMEOUT": 2 * WINDOW_SECONDS, "OPTIONS": {"MAX_ENTRIES": 10_000}})


@dataclass(frozen=True)
class LocalLimit(Limit):
    def count(self, who: object, uses: int = 1) -> None:
        window, elapsed = divmod(int(timezone.now().timestamp()), WINDOW_SECONDS)
        key = f"{self.name}:{who}:{window}"
        _uses.add(key, 0)
        if _uses.incr(key, uses) > self.most:
            raise TooManyRequests(WINDOW_SECONDS - elapsed)


# For each address.
CLASSIC_GAMES = LocalLimit("classic", 3000)

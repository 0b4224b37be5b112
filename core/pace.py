"""How often pages are told to save: a crowded worker asks for fewer saves, and so stays up."""

import math
import random
import threading
import time

from django.http import HttpRequest

QUIET_MS = 2000
SLOWEST_MS = 60_000
# For a game that others watch.
WATCHED_MS = 500
WATCHED_OVERLOADED_MS = 10_000
# Shares of the time in which requests run behind each other. With many players, a share is about
# the square of how busy the worker is. One program that sends request after request adds nothing.
QUIET, CROWDED, OVERLOADED = 0.1, 0.5, 0.95
# The share is a moving average over about this long.
MEMORY_SECONDS = 8
# One slow request, such as a curator's, is no crowd.
LONGEST_COUNTED_SECONDS = 0.25
# The key under which `serve` says when a request began to wait for a thread, by `time.monotonic`.
QUEUED_AT = "sudokusite.queued_at"


class Crowding:
    """One process's share. Times are those of `time.monotonic`."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.share = 0.0
        self.last_ended = 0.0

    def count(self, began: float, ended: float) -> None:
        with self.lock:
            self.share = self.at(ended)
            if began < self.last_ended < ended:
                seconds = min(ended - self.last_ended, LONGEST_COUNTED_SECONDS)
                self.share += 1 - math.exp(-seconds / MEMORY_SECONDS)
            self.last_ended = max(self.last_ended, ended)

    def at(self, now: float) -> float:
        return self.share * math.exp(-max(0, now - self.last_ended) / MEMORY_SECONDS)


crowding = Crowding()


def seconds_queued(request: HttpRequest) -> float:
    now = time.monotonic()
    return float(now - request.META.get(QUEUED_AT, now))


def save_every_ms(*, is_watched: bool = False) -> int:
    share = crowding.at(time.monotonic())
    if is_watched:
        return WATCHED_OVERLOADED_MS if share > OVERLOADED else WATCHED_MS
    slowness = min(max((share - QUIET) / (CROWDED - QUIET), 0), 1)
    return round(QUIET_MS * math.pow(SLOWEST_MS / QUIET_MS, slowness))


def seconds_to_skip() -> int:
    """About one turn. Saves that were refused together would otherwise keep coming together."""
    return math.ceil(random.uniform(0.5, 1.5) * save_every_ms() / 1000)

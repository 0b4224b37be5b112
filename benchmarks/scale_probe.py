"""Times the site's views on one database, as `benchmarks.scale` asks for them.

It runs as `sudokusite shell`, reads lines of `[measure, turn]`, and answers each with seconds.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from django.db import connection
from django.test import Client

from accounts.models import User
from solves.models import Attempt
from sudokusite.demo.people import username
from tests.factories import wait, winning_moves

LEVEL = "easy"
# A prime, so that the turns go through every account before any comes again.
STRIDE = 7919
SECONDS_TO_SOLVE = 300


class Visitor:
    """One of the demo's accounts, logged in."""

    def __init__(self, turn: int) -> None:
        accounts = User.objects.count()
        self.user = User.objects.get(username=username(turn * STRIDE % accounts))
        self.client = Client()
        self.client.force_login(self.user)
        # A client loads the middleware on its first request, which must not be a timed one.
        self.client.get("/api/v1/me/preferences/")
        self.attempts = Attempt.objects.filter(player=self.user.player)

    def prepare(self, measure: str) -> Callable[[], Any]:
        """Does what leads up to the request, and returns the request itself."""
        get = partial(partial, self.client.get)
        post = partial(partial, self.client.post, content_type="application/json")
        match measure.split(":"):
            case ["page", period]:
                return get("/leaderboards/", {"level": LEVEL, "period": period})
            case ["rank", period]:
                return get(f"/api/v1/leaderboards/{LEVEL}/", {"period": period})
            case ["deal"]:
                for attempt in self.attempts.open():
                    self.client.post(f"/api/v1/attempts/{attempt.pk}/give-up/")
                return post("/api/v1/attempts/", {"level": LEVEL})
            case ["finish"]:
                attempt = self.attempts.open().get()
                wait(attempt, SECONDS_TO_SOLVE)
                game = attempt.game
                moves = winning_moves(game.puzzle, game.answer)
                body = {"board": game.answer, "revision": 0, "batch": "all", "moves": moves}
                return post(f"/api/v1/attempts/{attempt.pk}/finish/", body)
            case ["result"]:
                return get(self.attempts.latest("pk").get_absolute_url())
            case ["profile"]:
                return get(f"/u/{self.user.username}/")
        raise ValueError(f"There is no measure {measure!r}.")


def answer() -> None:
    visitor = cache(Visitor)
    for line in sys.stdin:
        measure, turn = json.loads(line)
        request = visitor(turn).prepare(measure)
        backend = connection.connection.info.backend_pid if connection.vendor != "sqlite" else None
        cpu, wall = _cpu_seconds(backend), time.perf_counter()
        response = request()
        spent = [_cpu_seconds(backend) - cpu, time.perf_counter() - wall]
        _check(measure, response)
        print(json.dumps(spent), flush=True)


def _check(measure: str, response: Any) -> None:
    """A refusal, a resumed game or a missing rank would be cheap for the wrong reason."""
    if response.status_code != (201 if measure == "deal" else 200):
        raise RuntimeError(f"{measure} got {response.status_code}: {response.content[:300]}")
    if measure == "finish" and not response.json()["ranked"]:
        raise RuntimeError("The solve was not ranked.")
    if measure.startswith("rank") and not response.json()["me"]:
        raise RuntimeError(f"{measure} found no place.")


def _cpu_seconds(backend: int | None) -> float:
    """This process's and PostgreSQL's. Linux gives the latter in nanoseconds here, not ticks."""
    database = int(Path(f"/proc/{backend}/schedstat").read_text().split()[0]) if backend else 0
    return time.process_time() + database / 1e9

"""Times a refit for `benchmarks.refit`, while another process plays through the API."""

import time
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import count
from multiprocessing import get_context

import django
from django.db.models import Count

from benchmarks.scale_probe import Visitor
from ratings.fit import refit
from ratings.models import GameEstimate, Rating
from solves.models import Attempt

SECONDS_BETWEEN_GAMES = 0.1


def refit_during_play() -> dict[str, float]:
    with ProcessPoolExecutor(1, get_context("spawn"), initializer=django.setup) as pool:
        # The first waits for the process to start.
        pool.submit(_set_up).result()
        waits = _play_until(timing := pool.submit(_timed_refit))
    play = {"games": len(waits) // 2, "slowest": max(waits, default=0), "lost": _miscounted()}
    return timing.result() | play


def _set_up() -> None:
    Attempt.objects.exists()


def _timed_refit() -> dict[str, float]:
    wall, cpu = time.perf_counter(), time.process_time()
    refit()
    return {"by the clock": time.perf_counter() - wall, "of CPU": time.process_time() - cpu}


def _play_until(timing: Future[dict[str, float]]) -> list[float]:
    """How long each deal and each finish took. A refused one stops the benchmark."""
    waits = []
    turns = count()
    while not timing.done():
        visitor = Visitor(next(turns))
        for measure in ("deal", "finish"):
            request, started = visitor.prepare(measure), time.perf_counter()
            response = request()
            waits.append(time.perf_counter() - started)
            if response.status_code >= 400:
                raise RuntimeError(f"{measure} got {response.status_code}.")
        time.sleep(SECONDS_BETWEEN_GAMES)
    return waits


def _miscounted() -> int:
    wrong = 0
    for model, owner in ((GameEstimate, "game"), (Rating, "player")):
        counts = Attempt.objects.counted().values_list(owner).annotate(Count("pk"))
        wrong += len(set(counts) ^ set(model.objects.exclude(solves=0).values_list("pk", "solves")))
    return wrong

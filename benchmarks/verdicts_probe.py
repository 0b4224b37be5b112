"""Plays simulated sites for `benchmarks.verdicts`, each in a transaction that is rolled back."""

import time
from collections.abc import Callable
from functools import cache
from itertools import accumulate, pairwise
from math import exp, log
from random import Random
from statistics import fmean
from typing import Any

from django.core.cache import cache as site_cache
from django.db import transaction
from django.test import Client

from accounts.models import User
from curation.advice import advise
from curation.dashboard import Dashboard, dashboard
from curation.models import RuleChange
from games.engine.generator import PATIENCE, GeneratedGame, generate
from games.engine.levels import DEFAULT_RULES, LEVELS, LevelRules
from games.models import Game
from games.stock import store
from ratings.estimates import rise
from tests.curation.crowd import play

# The levels' true steps: hard and expert take equally long.
STEPS = (1.4, 1.4, 1.0, 1.4)
# How closely time follows the score where it is too weak. The built-in curve has 1.
WEAK_SLOPE = 0.4
# Made beforehand, to spare each run the generator. No run uses up a level's.
GAMES_A_LEVEL = 150


def verdicts(seed: int) -> list[dict[str, Any]]:
    effects = dict(zip(LEVELS, accumulate(map(log, STEPS), initial=0), strict=True))
    steps = _played(seed, lambda game: effects[game.level_id]).steps
    return [
        {"truth": truth, "verdict": step.verdict, "interval": step.interval}
        for truth, step in zip(STEPS, steps, strict=True)
    ]


def advice(seed: int) -> dict[str, Any] | None:
    """None if no step was called wrong. The true steps come from fresh games of each level."""
    figures = _played(seed, lambda game: WEAK_SLOPE * rise(game.score))
    wrong = [step.is_wrong for step in figures.steps]
    if not any(wrong):
        return None
    found = advise(figures.steps, figures.scores, DEFAULT_RULES, "classic")
    after = _true_steps(found.rules) if found else None
    return {"wrong": wrong, "before": _true_steps(DEFAULT_RULES), "after": after}


def runs(seeds: list[int]) -> list[dict[str, Any]]:
    return [{"verdicts": verdicts(seed), "advice": advice(seed)} for seed in seeds]


def page_seconds() -> dict[str, float]:
    """The most CPU of three loads, on a site that `demo_data` has filled."""
    client, dashboard_url = Client(), "/admin/games/level/dashboard/"
    client.force_login(User.objects.create_superuser("timer"))
    pages = {
        "the dashboard": dashboard_url,
        "before and after": f"{dashboard_url}?change={RuleChange.objects.get().pk}",
        "first page": "/admin/",
    }
    client.get("/admin/games/game/")

    def seconds(url: str) -> float:
        site_cache.clear()
        started = time.process_time()
        if client.get(url, headers={"Host": "localhost"}).status_code != 200:
            raise RuntimeError(f"{url} did not open.")
        return time.process_time() - started

    return {name: max(seconds(url) for _ in range(3)) for name, url in pages.items()}


@transaction.atomic
def _played(seed: int, log_time_of: Callable[[Game], float]) -> Dashboard:
    random = Random(seed)
    for level in DEFAULT_RULES:
        for generated in _games(level):
            game = store(generated)[0]
            Game.objects.filter(pk=game.pk).update(code=f"{random.getrandbits(40):010x}")
    play(log_time_of, random)
    figures = dashboard("classic")
    transaction.set_rollback(True)
    return figures


@cache
def _games(level: LevelRules) -> list[GeneratedGame]:
    rules = [level if one.name == level.name else one for one in DEFAULT_RULES]
    return [generate(level.name, f"run {at}", rules, PATIENCE) for at in range(GAMES_A_LEVEL)]


def _true_steps(rules: tuple[LevelRules, ...]) -> list[float]:
    heights = [fmean(rise(game.score) for game in _games(level)) for level in rules]
    return [exp(WEAK_SLOPE * (upper - lower)) for lower, upper in pairwise(heights)]

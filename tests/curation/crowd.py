"""A simulated small site: players who choose levels, and how long they take or last."""

import secrets
from contextlib import contextmanager
from math import exp, log
from random import Random
from statistics import NormalDist
from unittest.mock import patch

from django.test import TestCase
from django.utils import timezone

from accounts.models import Player
from games.engine.levels import LEVELS_OF
from games.models import Game
from ratings.record import learn_from_solve
from solves.models import Attempt, Status
from solves.play.start import deal

SKILL_SD, GAME_SD, NOISE_SD = 0.5, 0.3, 0.35
EASY_LOG_MS = log(5 * 60_000)
# Half of those who would take this long give up, and ever fewer of the faster.
GIVE_UP = NormalDist(log(45 * 60_000), 1)


def choose_level(levels, slowness, random):
    """Faster players prefer harder levels, and everyone strays."""
    favourite = (len(levels) - 1) * (1 - NormalDist(0, SKILL_SD).cdf(slowness))
    weights = [NormalDist(favourite, 1.2).pdf(at) for at in range(len(levels))]
    return random.choices(levels, weights)[0]


def outcome(log_ms, random):
    """Whether it is solved, and the clock. Giving up is not as the site's estimate models it."""
    if random.random() < GIVE_UP.cdf(log_ms):
        return False, round(exp(log_ms) * random.uniform(0.3, 1))
    return True, round(exp(log_ms))


@contextmanager
def seeded_dealing(seed):
    """Makes the site's draws of games, codes and lots repeatable."""
    random = Random(seed)
    with (
        patch.object(secrets, "choice", random.choice),
        patch.object(secrets, "token_hex", lambda size: random.randbytes(size).hex()),
        patch("solves.play.start.randrange", random.randrange),
    ):
        yield


def play(log_time_of, random, players=50, solves=1500, variant="classic"):
    """Through the site's own dealing. `log_time_of(game)` is beside easy's, before any chance."""
    crowd = Player.objects.bulk_create(Player() for _ in range(players))
    slowness = {player: random.gauss(0, SKILL_SD) for player in crowd}
    quirks = {}
    while solves:
        player = random.choice(crowd)
        level = choose_level(LEVELS_OF[variant], slowness[player], random)
        with seeded_dealing(random.random()), TestCase.captureOnCommitCallbacks(execute=True):
            attempt, _new = deal(player, level, resume=False, variant=variant)
        quirk = quirks.setdefault(attempt.game_id, random.gauss(0, GAME_SD))
        log_ms = EASY_LOG_MS + log_time_of(attempt.game) + quirk + slowness[player]
        is_solved, attempt.clock_ms = outcome(log_ms + random.gauss(0, NOISE_SD), random)
        attempt.status = Status.SOLVED if is_solved else Status.GIVEN_UP
        attempt.finished_at = timezone.now()
        attempt.save(update_fields=["status", "clock_ms", "finished_at"])
        with TestCase.captureOnCommitCallbacks(execute=True):
            learn_from_solve(attempt)
        solves -= is_solved


def plant(times, scores=None, variant="classic", players=12, **fields):
    """With no chance: each player solves five games a level, in `times` × their own pace."""
    crowd = Player.objects.bulk_create(Player() for _ in range(players))
    first, now = Game.objects.count(), timezone.now()
    kinds = [level for level in times for _ in range(5 * players)]
    games = Game.objects.bulk_create(
        Game(
            level_id=level,
            variant=variant,
            score=(scores or {}).get(level, 100),
            puzzle=f"{first + number:081}",
            status="unlisted",
            level_curated=True,
        )
        for number, level in enumerate(kinds)
    )
    same = {"variant": variant, "source": "dealt", "status": "solved", "day": now.date()}
    same |= dict.fromkeys(("started_at", "clock_at", "active_at", "finished_at"), now) | fields
    return Attempt.objects.bulk_create(
        Attempt(
            player=crowd[number % players],
            game=game,
            level_id=game.level_id,
            clock_ms=round(times[game.level_id] * 1000 * (1 + number % players / 10)),
            **same,
        )
        for number, game in enumerate(games)
    )

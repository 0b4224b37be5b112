"""The part of `benchmarks.fair_play` that runs inside a site."""

from random import Random
from statistics import mean
from time import process_time
from typing import Any

from django.test import override_settings

from games import stock
from games.engine.generator import GeneratedGame, generate
from games.engine.levels import LEVELS
from ratings.estimates import Curve, to_ms
from services.finish import finish
from solves.fair_play import LEVELS_JUDGED_BY_ORDER
from solves.models import Attempt
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests.factories import make_guest, start
from tests.ratings.fair_players import COPYING_SPEED, WAYS_TO_COPY, honest_moves, simulate

FINISHES_A_LEVEL = 10


def measure(games_a_level: int, solves_a_game: int, seed: int) -> dict[str, Any]:
    games = {
        level: [generate(level, f"fair:{seed}:{number}") for number in range(games_a_level)]
        for level in LEVELS
    }
    outcome = simulate(games, solves_a_game, seed)
    honest = {level: (outcome.held[level], outcome.solves[level]) for level in LEVELS}
    held, solves = (sum(column) for column in zip(*honest.values(), strict=True))
    copies = [(level.value, way) for level in LEVELS_JUDGED_BY_ORDER for way in WAYS_TO_COPY]
    random = Random(seed)
    timed = [game for level in LEVELS_JUDGED_BY_ORDER for game in games[level][:FINISHES_A_LEVEL]]
    added_ms = [_added_to_finish_ms(game, random) for game in timed]
    orders_ms = [1000 * seconds for seconds in outcome.cpu_seconds] or [0]
    return {
        "honest": honest | {"all levels": (held, solves)},
        "copies": {" ".join(key): (outcome.held[key], outcome.solves[key]) for key in copies},
        "judged": (len(outcome.cpu_seconds), solves),
        "cpu": {
            "an order": (mean(orders_ms), max(orders_ms)),
            "a whole finish whose order matters": (mean(added_ms), max(added_ms)),
        },
    }


def _added_to_finish_ms(generated: GeneratedGame, random: Random) -> float:
    """The same finish with the rules on and off. Each move was saved alone, as the page does."""
    game, moves = stock.store(generated)[0], honest_moves(generated, random)
    elapsed_ms = to_ms(Curve().of_score(game.score)) // COPYING_SPEED
    seconds = []
    for least_ms in (300, 0):
        player = make_guest()
        attempt = start(player, game)
        for revision, move in enumerate(moves):
            save_moves(player, attempt.pk, NewBatch(revision, str(revision), [move]))
        Attempt.objects.filter(pk=attempt.pk).update(completed_ms=elapsed_ms)
        with override_settings(SUDOKU_MIN_MS_PER_CELL=least_ms):
            started = process_time()
            finish(player, attempt.pk, game.answer)
            seconds.append(process_time() - started)
    return 1000 * (seconds[0] - seconds[1])

"""Simulated players, whose solves go through the site's own estimates and queue."""

from math import exp, log
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Game
from ratings.estimates import Curve
from ratings.fit import refit
from ratings.record import learn_from_solve
from ratings.suggestions import suggestions
from solves.models import Attempt, Source, Status

SOLVES_A_GAME, SOLVES_A_PLAYER = 20, 5
SKILL_SD, NOISE_SD, GAME_SD = 0.5, 0.35, 0.15
PLANTED, SKEWED, FROM_THE_FASTEST = 0.05, 0.2, 0.75
SCORES = {
    "easy": (60, 119),
    "medium": (150, 450),
    "hard": (500, 799),
    "expert": (800, 1399),
    "master": (1400, 3000),
}
# The players do not follow the built-in curve, so the site has to learn theirs.
TRUE_CURVE = Curve(intercept=0.2, slope=0.85)


def simulate(count, seed):
    """The shares of the planted games and of the others in the queue, before and after a refit."""
    random = Random(seed)
    games = make_games(count, random)
    planted = {game.pk for game in random.sample(games, round(count * PLANTED))}
    log_times = {
        game: TRUE_CURVE.of_score(game.score)
        + (random.choice((-1, 1)) * log(2) if game.pk in planted else random.gauss(0, GAME_SD))
        for game in games
    }
    crowd = Player.objects.bulk_create(
        Player() for _ in range(count * SOLVES_A_GAME // SOLVES_A_PLAYER)
    )
    slowness = {player: random.gauss(0, SKILL_SD) for player in crowd}
    play(
        (player, game, exp(log_times[game] + slowness[player] + random.gauss(0, NOISE_SD)))
        for player, game in pair_up(sorted(crowd, key=slowness.get), games, random)
    )
    online = queued_shares(planted, count)
    refit()
    return {"online": online, "refitted": queued_shares(planted, count)}


def make_games(count, random):
    """Only their levels and scores matter, so they have no real grids."""
    levels = random.choices(list(SCORES), k=count)
    return Game.objects.bulk_create(
        Game(level_id=level, score=random.randint(*SCORES[level]), puzzle=f"{number:081}")
        for number, level in enumerate(levels)
    )


def pair_up(fastest_first, games, random):
    """Who solves what, in a random order. Nobody has a game twice."""
    quarter = len(fastest_first) // 4
    fast = fastest_first[:quarter] * SOLVES_A_PLAYER
    rest = fastest_first[quarter:] * SOLVES_A_PLAYER
    random.shuffle(fast)
    random.shuffle(rest)
    skewed = random.sample(games, round(len(games) * SKEWED))
    from_fast = round(SOLVES_A_GAME * FROM_THE_FASTEST)
    pairs = take_turns(fast, skewed, from_fast, random)
    pairs += take_turns(rest, skewed, SOLVES_A_GAME - from_fast, random)
    left, taken = fast + rest, set(skewed)
    random.shuffle(left)
    pairs += take_turns(left, [game for game in games if game not in taken], SOLVES_A_GAME, random)
    random.shuffle(pairs)
    return pairs


def take_turns(turns, games, each, random):
    """Gives each game that many different players off the end of `turns`."""
    seats = [game for game in games for _ in range(each)]
    players = [turns.pop() for _ in seats]
    while True:
        first_seats = {}
        pairs = list(zip(players, seats, strict=True))
        repeats = [n for n, pair in enumerate(pairs) if first_seats.setdefault(pair, n) != n]
        if not repeats:
            return pairs
        for seat in repeats:
            other = random.randrange(len(seats))
            players[seat], players[other] = players[other], players[seat]


@transaction.atomic
def play(results):
    """Stores each `(player, game, ms)` as a ranked solve, and learns from it as a finish does."""
    now = timezone.now()
    moments = dict.fromkeys(("started_at", "clock_at", "active_at", "finished_at"), now)
    same = {"source": Source.DEALT, "status": Status.SOLVED, "day": now.date(), **moments}
    solves = Attempt.objects.bulk_create(
        Attempt(player=player, game=game, level_id=game.level_id, clock_ms=round(ms), **same)
        for player, game, ms in results
    )
    for solve in solves:
        learn_from_solve(solve)
    return solves


def queued_shares(planted, count):
    queued = set(suggestions().values_list("pk", flat=True))
    return len(queued & planted) / len(planted), len(queued - planted) / (count - len(planted))

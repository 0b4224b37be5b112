"""Works tallies out afresh, learns the site's own curve, and judges games again by them."""

from collections import defaultdict
from collections.abc import Collection
from heapq import nlargest
from math import exp

from django.db.models import Avg, QuerySet, Sum
from django.db.models.functions import Ln

from accounts.models import Player
from core.jobs import short_write
from games.engine.levels import LEVELS_OF
from games.models import Game, Variant
from games.stock import site_rules
from ratings.estimates import (
    LEVEL_SCORES,
    QUEUE_SOLVES,
    TOLERANCE,
    Curve,
    Tally,
    curve_of_times,
    tally_of_times,
    tempered,
    to_log,
)
from ratings.models import Calibration, GameEstimate, Rating
from ratings.store import (
    curves_of,
    load_statistics,
    locked_estimates,
    tallies,
    tally_of,
    write_estimate,
    write_rating,
)
from solves.models import Attempt

# Among more solves than this, a recount would change too little to be worth a request's time.
MANY_SOLVES = 200

ROWS_AT_A_TIME = 200
FIRST_SOLVES = 200
GROWTH = 1.25
SUSPECT_GAP = 0.75 * TOLERANCE
MAX_SUSPECTS = 400
# A variant's times are guesses until it has so many solves, by so many players.
VARIANT_SOLVES = 50
VARIANT_PLAYERS = 3
# Its curve is fitted to the latest solves, so that this costs the same on a site of any age.
VARIANT_SAMPLE = 5000


def recount_player(player: Player) -> None:
    """The caller has locked the player."""
    now = load_statistics(Variant.CLASSIC, player.pk)
    solves = Attempt.objects.rated().filter(player=player, game__variant=Variant.CLASSIC)
    games = tallies(GameEstimate.objects.filter(pk__in=solves.values("game")))
    slowness, tally = now.player.of_player(), Tally()
    for game_id, score, clock_ms in solves.values_list("game", "game__score", "clock_ms"):
        log_ms = to_log(clock_ms)
        game = games[game_id].minus(log_ms, slowness).of_game(now.curve.of_score(score))
        tally = tally.plus(tempered(log_ms, game, slowness), game)
    if tally.solves or now.player_revision:
        write_rating(player.pk, tally, now.player_revision)


@short_write()
def recount_games(game_ids: Collection[int]) -> None:
    games = Game.objects.filter(pk__in=game_ids).order_by("pk").values_list("pk", flat=True)
    GameEstimate.objects.bulk_create(
        [GameEstimate(game_id=pk) for pk in games], ignore_conflicts=True
    )
    # The lock comes first. A finish that these solves miss waits for it, and then adds itself.
    estimates = locked_estimates(game_ids)
    curves = curves_of(estimate.game.variant for estimate in estimates)
    solves = Attempt.objects.rated().filter(game__in=game_ids)
    players = tallies(Rating.objects.filter(pk__in=solves.values("player")))
    times = defaultdict(list)
    for game_id, player_id, clock_ms in solves.values_list("game", "player", "clock_ms"):
        times[game_id].append((player_id, to_log(clock_ms)))
    for estimate in estimates:
        curve = curves[estimate.game.variant]
        expected = curve.of_score(estimate.game.score)
        if estimate.game.variant == Variant.CLASSIC:
            belief, tally = tally_of(estimate).of_game(expected), Tally()
            for player_id, log_ms in times[estimate.pk]:
                slowness = players[player_id].minus(log_ms, belief).of_player()
                tally = tally.plus(tempered(log_ms, belief, slowness), slowness)
        else:
            # No rating holds these solves, so there is nothing to take back out of one.
            solved = [(log_ms, players[pk].of_player()) for pk, log_ms in times[estimate.pk]]
            tally = tally_of_times(solved, expected)
        write_estimate(estimate.game, tally, curve, estimate.revision)


def calibrate_if_due() -> None:
    """Far less work than a refit, and done only once the solves have grown by a quarter."""
    counts = dict(GameEstimate.objects.values_list("game__variant").annotate(Sum("solves")))
    before = dict(Calibration.objects.values_list("variant", "solves"))
    for variant, solves in counts.items():
        if solves < before.get(variant, 0) * GROWTH:
            continue
        if variant == Variant.CLASSIC and solves >= FIRST_SOLVES:
            games = _tallied_games(variant)
            _follow_curve(games, save_curve(variant, Curve().fitted(games.values()), solves))
        elif variant != Variant.CLASSIC and solves >= VARIANT_SOLVES:
            calibrate_variant(variant)


def calibrate_variant(variant: str, *, afresh: bool = False) -> None:
    """Learns the curve of a variant other than classic, if enough people have solved enough.

    Its games are recounted if `afresh`, and when its first curve replaces the guess.
    """
    solves = Attempt.objects.rated().filter(game__in=_games_of(variant))
    count, stored = solves.count(), Calibration.objects.filter(variant=variant)
    enough = count >= VARIANT_SOLVES and _has_enough_players(solves)
    if enough and (curve := _curve_of_latest(solves)):
        is_first = not stored.exists()
        curve = save_curve(variant, curve, count)
        if not (afresh or is_first):
            _follow_curve(_tallied_games(variant), curve)
            return
    elif afresh:
        stored.delete()
    else:
        return
    estimated = estimates_of(variant).values_list("pk", flat=True)
    for ids in in_chunks({*estimated, *solves.values_list("game", flat=True)}):
        recount_games(ids)


def estimates_of(variant: str) -> QuerySet[GameEstimate]:
    return GameEstimate.objects.filter(game__variant=variant)


def _tallied_games(variant: str) -> dict[int, tuple[int, Tally]]:
    rows = estimates_of(variant).values_list("pk", "game__score", *Tally._fields)
    return {pk: (score, Tally(*sums)) for pk, score, *sums in rows}


def _games_of(variant: str) -> QuerySet[Game]:
    """Naming the levels lets the database use the index for dealing."""
    return Game.objects.filter(level__in=LEVELS_OF[variant], variant=variant)


def _has_enough_players(solves: QuerySet[Attempt]) -> bool:
    return len(solves.values("player").distinct()[:VARIANT_PLAYERS]) == VARIANT_PLAYERS


def _curve_of_latest(solves: QuerySet[Attempt]) -> Curve | None:
    """None if the solves have just been deleted."""
    latest = solves.order_by("-pk")[:VARIANT_SAMPLE]
    players = tallies(Rating.objects.filter(pk__in=latest.values("player")))
    times, scores = defaultdict(list), {}
    for game, score, player, ms in latest.values_list("game", "game__score", "player", "clock_ms"):
        scores[game] = score
        times[game].append((to_log(ms), players[player].of_player()))
    return curve_of_times(times, scores) if times else None


def _follow_curve(games: dict[int, tuple[int, Tally]], curve: Curve) -> None:
    for ids in in_chunks(games):
        rejudge(ids)
    for pk in sorted(_suspects(games, curve)):
        recount_games([pk])


def _suspects(games: dict[int, tuple[int, Tally]], curve: Curve) -> list[int]:
    """The games worth a recount, since their early solvers are better known by now."""
    gaps = {
        pk: abs(tally.of_game(curve.of_score(score)).mean - curve.of_score(score))
        for pk, (score, tally) in games.items()
        if QUEUE_SOLVES <= tally.solves <= MANY_SOLVES
    }
    widest = nlargest(MAX_SUSPECTS, gaps, key=gaps.__getitem__)
    return [pk for pk in widest if gaps[pk] > SUSPECT_GAP]


def save_curve(variant: str, curve: Curve, solves: int) -> Curve:
    """Stores it with each level's typical score, by the games that the engine put there."""
    curve = curve._replace(level_scores=_level_scores(variant))
    Calibration.objects.update_or_create(
        variant=variant, defaults=curve._asdict() | {"solves": solves}
    )
    return curve


def _level_scores(variant: str) -> dict[str, int]:
    graded = Game.objects.dealable().filter(variant=variant, level_curated=False, score__gt=0)
    means = graded.values_list("level").annotate(mean=Avg(Ln("score")))
    usual = LEVEL_SCORES
    if variant != Variant.CLASSIC:
        # A level with no game yet is taken to be in the middle of the scores that it aims at.
        usual = {
            level.name: (level.min_score + (level.max_score or level.min_score)) // 2
            for level in site_rules(variant)
        }
    return usual | {name: round(exp(mean)) for name, mean in means}


@short_write()
def rejudge(game_ids: Collection[int]) -> None:
    estimates = locked_estimates(game_ids)
    curves = curves_of(estimate.game.variant for estimate in estimates)
    for estimate in estimates:
        curve = curves[estimate.game.variant]
        write_estimate(estimate.game, tally_of(estimate), curve, estimate.revision)


def in_chunks(ids: Collection[int]) -> list[list[int]]:
    """In rising order, which is the order of locking."""
    ordered = sorted(ids)
    return [ordered[at : at + ROWS_AT_A_TIME] for at in range(0, len(ordered), ROWS_AT_A_TIME)]

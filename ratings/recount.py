"""Works out one player's or one game's tally afresh from the solves."""

from collections import defaultdict
from collections.abc import Collection

from accounts.models import Player
from core.jobs import short_write
from games.models import Game, Variant
from ratings.belief import Tally, tempered, to_log
from ratings.curve import tally_of_times
from ratings.known import curves_of, load_statistics
from ratings.models import GameEstimate, Rating
from ratings.store import locked_estimates, tallies, tally_of, write_estimate, write_rating
from solves.models import Attempt

# Among more solves than this, a recount would change too little to be worth a request's time.
MANY_SOLVES = 200


def recount_player(player: Player) -> None:
    """The caller has locked the player."""
    now, solves = (
        load_statistics("classic", player.pk),
        Attempt.objects.rated().filter(player=player),
    )
    solves = solves.filter(game__variant=Variant.CLASSIC)
    games = tallies(GameEstimate.objects.filter(pk__in=solves.values("game")))
    slowness, tally = now.player.of_player(), Tally()
    for game_id, score, clock_ms in solves.values_list("game", "game__score", "clock_ms"):
        log_ms = to_log(clock_ms)
        game = games[game_id].minus(log_ms, slowness).of_game(now.curve.of_score(score))
        tally = tally.plus(tempered(log_ms, game, slowness), game)
    if tally.solves or now.player_revision:
        write_rating(player.pk, tally, now.player_revision)


def recount_game(game: Game) -> None:
    recount_games([game.pk])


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

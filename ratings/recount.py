"""Works out one player's or one game's tally afresh from the solves."""

from accounts.models import Player
from core.jobs import short_write
from games.models import Game
from ratings.belief import Tally, tempered, to_log
from ratings.known import known
from ratings.models import GameEstimate, Rating
from ratings.store import locked_estimates, tallies, write_estimate, write_rating
from solves.models import Attempt

# Among more solves than this, a recount would change too little to be worth a request's time.
MANY_SOLVES = 200


def recount_player(player: Player) -> None:
    """The caller has locked the player."""
    now, solves = known(player.pk), Attempt.objects.counted().filter(player=player)
    games = tallies(GameEstimate.objects.filter(pk__in=solves.values("game")))
    slowness, tally = now.player.of_player(), Tally()
    for game_id, score, clock_ms in solves.values_list("game", "game__score", "clock_ms"):
        log_ms = to_log(clock_ms)
        game = games[game_id].minus(log_ms, slowness).of_game(now.curve.of_score(score))
        tally = tally.plus(tempered(log_ms, game, slowness), game)
    if tally.solves or now.player_revision:
        write_rating(player.pk, tally, now.player_revision)


@short_write()
def recount_game(game: Game) -> None:
    # The lock comes first. A finish that these solves miss waits for it, and then adds itself.
    GameEstimate.objects.bulk_create([GameEstimate(game=game)], ignore_conflicts=True)
    locked_estimates([game.pk])
    now, solves = known(game_id=game.pk), Attempt.objects.counted().filter(game=game)
    players = tallies(Rating.objects.filter(pk__in=solves.values("player")))
    belief, tally = now.game.of_game(now.curve.of_score(game.score)), Tally()
    for player_id, clock_ms in solves.values_list("player", "clock_ms"):
        log_ms = to_log(clock_ms)
        slowness = players[player_id].minus(log_ms, belief).of_player()
        tally = tally.plus(tempered(log_ms, belief, slowness), slowness)
    write_estimate(game, tally, now.curve, now.game_revision)

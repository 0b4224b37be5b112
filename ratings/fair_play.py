"""The evidence on a solve: its speed against the game's expected time, and its order."""

from dataclasses import dataclass

from games.models import Variant
from ratings.belief import Tally, tempered, to_log, to_ms
from ratings.known import known
from solves.fair_play import order_of, speed_of
from solves.models import Attempt


@dataclass(frozen=True)
class Evidence:
    # For an average player, by all that is known today but this solve.
    expected_ms: int
    # The expected time divided by the solve's.
    speed: float
    # 1 for a logical order and near 0 for one drawn by lot. None if the moves say too little.
    order: float | None
    # At any level and speed, though it holds only a fast solve from hard up.
    looks_copied: bool
    # Each is an index in the move log, and a cell.
    leaps: list[tuple[int, int]]
    # The variant has too few solves for the expected time, or the speed, to mean anything.
    is_guess: bool = False


def evidence_of(attempt: Attempt) -> Evidence:
    now = known(attempt.player_id, attempt.game_id, attempt.game.variant)
    by_score = now.curve.of_score(attempt.game.score)
    if attempt.rated and attempt.game.variant != Variant.CLASSIC:
        # The player's rating does not hold this solve, so only the game gives it back.
        slowness = now.player.of_player()
        taken = tempered(to_log(attempt.clock_ms), now.game.of_game(by_score), slowness)
        expected_ms = to_ms(now.game.minus(taken, slowness).of_game(by_score).mean)
    elif attempt.rated:
        expected_ms = expected_without(attempt.clock_ms, by_score, now.game, now.player)
    else:
        expected_ms = to_ms(now.game.of_game(by_score).mean)
    order = order_of(attempt)
    speed = speed_of(attempt.elapsed_ms, expected_ms)
    return Evidence(expected_ms, speed, order.score, order.looks_copied, order.leaps, now.is_guess)


def expected_without(elapsed_ms: int, by_score: float, game: Tally, player: Tally) -> int:
    """Takes a counted solve back out of the tallies, so that it cannot vouch for itself."""
    log_ms, belief = to_log(elapsed_ms), game.of_game(by_score)
    slowness = player.minus(tempered(log_ms, belief, player.of_player()), belief).of_player()
    rest = game.minus(tempered(log_ms, belief, slowness), slowness)
    return to_ms(rest.of_game(by_score).mean)

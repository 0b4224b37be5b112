"""The evidence on a solve: its speed against the game's expected time, and its order."""

from dataclasses import dataclass

from core.jobs import JobType, State
from games.models import Variant
from ratings.estimates import Tally, tempered, to_log, to_ms
from ratings.models import GameEstimate, Outlier, Rating
from ratings.store import load_statistics, tallies
from solves.fair_play import order_decides, order_of, reason_to_hold, speed_of
from solves.models import Attempt, ModerationStatus

IDS_A_STEP = 500
# A step ends once it has judged so many orders, or read logs with so many changes in all.
ORDERS_A_STEP = 10
CHANGES_A_STEP = 5000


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
    is_guess: bool


def evidence_of(attempt: Attempt) -> Evidence:
    now = load_statistics(attempt.variant, attempt.player_id, attempt.game_id)
    by_score = now.curve.of_score(attempt.game.score)
    if attempt.rated and attempt.game.variant != Variant.CLASSIC:
        # The player's rating does not hold this solve, so only the game gives it back.
        slowness = now.player.of_player()
        taken = tempered(to_log(attempt.clock_ms), now.belief_about(attempt.game), slowness)
        expected_ms = to_ms(now.game.minus(taken, slowness).of_game(by_score).mean)
    elif attempt.rated:
        expected_ms = expected_without(attempt.clock_ms, by_score, now.game, now.player)
    else:
        expected_ms = to_ms(now.belief_about(attempt.game).mean)
    order = order_of(attempt)
    speed = speed_of(attempt.elapsed_ms, expected_ms)
    return Evidence(expected_ms, speed, order.score, order.looks_copied, order.leaps, now.is_guess)


def expected_without(elapsed_ms: int, by_score: float, game: Tally, player: Tally) -> int:
    """Takes a counted solve back out of the tallies, so that it cannot vouch for itself."""
    log_ms, belief = to_log(elapsed_ms), game.of_game(by_score)
    slowness = player.minus(tempered(log_ms, belief, player.of_player()), belief).of_player()
    rest = game.minus(tempered(log_ms, belief, slowness), slowness)
    return to_ms(rest.of_game(by_score).mean)


def _list_some(after_id: int, last_id: int) -> State | None:
    """Lists the solves from before the fair play rules that those rules would have held.

    A migration stores the job, once. The solves go on counting, and are listed as outliers.
    """
    end = min(after_id + IDS_A_STEP, last_id)
    rows = Attempt.objects.rated().filter(
        pk__gt=after_id, pk__lte=end, review=ModerationStatus.NONE
    )
    rows = rows.filter(player__trusted=False, game__variant="classic")
    games = tallies(GameEstimate.objects.filter(pk__in=rows.values("game")))
    players = tallies(Rating.objects.filter(pk__in=rows.values("player")))
    curve, orders, changes = load_statistics("classic").curve, 0, 0
    columns = ("pk", "player", "game", "game__score", "level", "clock_ms")
    for pk, player, game, score, level, clock_ms in rows.order_by("pk").values_list(*columns):
        by_score = curve.of_score(score)
        expected_ms = expected_without(clock_ms, by_score, games[game], players[player])
        speed, order = speed_of(clock_ms, expected_ms), None
        if order_decides(level, speed) and (solve := _locked(pk)):
            order = order_of(solve)
            orders, changes = orders + 1, changes + solve.change_count
        if (reason := reason_to_hold(level, speed, order)) and _locked(pk):
            found = {"reason": reason, "expected_ms": expected_ms}
            Outlier.objects.update_or_create(solve_id=pk, defaults=found)
        if orders >= ORDERS_A_STEP or changes >= CHANGES_A_STEP:
            end = pk
            break
    return {"after_id": end, "last_id": last_id} if end < last_id else None


def _locked(solve_id: int) -> Attempt | None:
    """The lock keeps a solve from being deleted under its new row."""
    solves = Attempt.objects.select_related("game").select_for_update(of=("self",), no_key=True)
    return solves.filter(pk=solve_id).first()


LIST_EARLIER_SOLVES = JobType("list_earlier_solves", _list_some)

"""Lists the solves from before the fair play rules that those rules would have held.

A migration stores the job, once. The solves go on counting, and a curator sees them as outliers.
"""

from core.jobs import Kind, State
from ratings.fair_play import expected_without
from ratings.known import known
from ratings.models import GameEstimate, Outlier, Rating
from ratings.store import tallies
from solves.fair_play import order_decides, order_of, reason_to_hold, speed_of
from solves.models import Attempt, Review

IDS_A_STEP = 500
# A step ends once it has judged so many orders, or read logs with so many changes in all.
ORDERS_A_STEP = 10
CHANGES_A_STEP = 5000


def _list_some(after_id: int, last_id: int) -> State | None:
    end = min(after_id + IDS_A_STEP, last_id)
    rows = Attempt.objects.rated().filter(pk__gt=after_id, pk__lte=end, review=Review.NONE)
    rows = rows.filter(player__trusted=False, game__variant="classic")
    games = tallies(GameEstimate.objects.filter(pk__in=rows.values("game")))
    players = tallies(Rating.objects.filter(pk__in=rows.values("player")))
    curve, orders, changes = known().curve, 0, 0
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


LIST_EARLIER_SOLVES = Kind("list_earlier_solves", _list_some)

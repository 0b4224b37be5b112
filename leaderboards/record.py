"""Keeps the best times equal to the solves. Whoever writes a player's rows holds their lock."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from datetime import date, datetime
from typing import Any, cast

from django.db import transaction
from django.dispatch import receiver

from accounts.models import Player
from games.signals import games_moved
from leaderboards.keys import Period, keys_of, level_key
from leaderboards.models import BestTime
from solves.models import Attempt
from solves.signals import solve_recorded, solves_changed

PLAYERS_AT_A_TIME = 20
SOLVERS_AT_A_TIME = 200
NEEDED = (
    "player",
    "game__level",
    "level",
    "source",
    "day",
    "daily_date",
    "clock_ms",
    "finished_at",
)


@receiver(solve_recorded)
def record_solve(attempt: Attempt, **_: Any) -> None:
    if not attempt.counts:
        return
    keys = keys_of(attempt)
    unbeaten = BestTime.objects.filter(
        player=attempt.player, leaderboard__in=keys, elapsed_ms__lte=attempt.clock_ms
    )
    standing = set(unbeaten.values_list("leaderboard", flat=True))
    BestTime.objects.bulk_create(
        [_best_time(key, attempt, attempt.player) for key in keys if key not in standing],
        update_conflicts=True,
        unique_fields=["player", "leaderboard"],
        update_fields=["solve", "elapsed_ms", "finished_at"],
    )


@receiver(solves_changed)
def recompute_player(player: Player, **_: Any) -> None:
    recompute([player])


@receiver(games_moved)
def recompute_solvers(ids: list[int], **_: Any) -> None:
    """Rewrites only the level leaderboards that a solve of these games was on, or now is."""
    # Everyone who played: an attempt that is being finished right now holds its player's lock.
    played = Player.objects.filter(pk__in=Attempt.objects.filter(game__in=ids).values("player"))
    players = {one.pk: one for one in played.select_for_update(no_key=True).order_by("pk")}
    moved = Attempt.objects.counted().filter(game__in=ids).values_list("player", "level", "day")
    solvers: defaultdict[tuple[str, date], list[Player]] = defaultdict(list)
    for player_id, level, day in moved:
        if player_id in players:
            solvers[level, day].append(players[player_id])
    for (level, day), group in solvers.items():
        keys = [level_key(level, period, day) for period in Period]
        for start in range(0, len(group), SOLVERS_AT_A_TIME):
            recompute(group[start : start + SOLVERS_AT_A_TIME], level, keys)


def rebuild() -> Iterator[int]:
    """Recomputes everyone, a few players to a transaction, yielding how many each held."""
    last = 0
    while True:
        with transaction.atomic():
            waiting = Player.objects.filter(pk__gt=last).order_by("pk")
            players = list(waiting.select_for_update(no_key=True)[:PLAYERS_AT_A_TIME])
            if not players:
                return
            recompute(players)
        last = players[-1].pk
        yield len(players)


def recompute(players: Sequence[Player], level: str = "", keys: Collection[str] = ()) -> None:
    """All these players' best times, or just those on some leaderboards of one level."""
    by_id = {player.pk: player for player in players}
    solves = Attempt.objects.counted().filter(player__in=by_id).select_related("game").only(*NEEDED)
    stale = BestTime.objects.filter(player__in=by_id)
    if level:
        solves, stale = solves.filter(level=level), stale.filter(leaderboard__in=keys)
    best: dict[tuple[int, str], Attempt] = {}
    for solve in solves.order_by("clock_ms", "finished_at", "pk"):
        for key in keys_of(solve):
            if not level or key in keys:
                best.setdefault((solve.player_id, key), solve)
    stale.delete()
    BestTime.objects.bulk_create(
        [_best_time(key, solve, by_id[player_id]) for (player_id, key), solve in best.items()],
        batch_size=2000,
    )


def _best_time(key: str, solve: Attempt, player: Player) -> BestTime:
    return BestTime(
        leaderboard=key,
        player_id=player.pk,
        solve_id=solve.pk,
        elapsed_ms=solve.clock_ms,
        finished_at=cast("datetime", solve.finished_at),
        listed=player.is_listed,
    )

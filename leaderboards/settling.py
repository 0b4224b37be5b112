"""Puts right the best times that a few solves touch, without working out all the others again."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import cast

from django.db.models import Exists, F, OuterRef, Q

from accounts.models import Player
from games.models import Game
from leaderboards.keys import Period, daily_key, game_key, keys_of, level_key
from leaderboards.models import BestTime
from solves.models import Attempt, Source

FASTEST_FIRST = ("clock_ms", "finished_at", "pk")


def settle(attempt_ids: Collection[int], players: Iterable[Player]) -> None:
    """Takes each solve off the leaderboards that it has left, and onto those where it is the best.

    The caller has locked the players. A solve that has just gone to another player is passed
    over, since the merge that took it settles it.
    """
    owners = {player.pk: player for player in players}
    attempts = Attempt.objects.filter(pk__in=attempt_ids).select_related("game")
    solves = [one for one in attempts if one.finished_at and one.player_id in owners]
    keys = {key for solve in solves for key in _possible_keys(solve)}
    rows = BestTime.objects.filter(player__in=owners, leaderboard__in=keys)
    standing: defaultdict[int, dict[str, BestTime]] = defaultdict(dict)
    for stored in rows:
        standing[stored.player_id][stored.leaderboard] = stored
    changed: dict[tuple[int, str], BestTime] = {}
    vacated = []
    for solve in solves:
        own = standing[solve.player_id]
        for key, period in _possible_keys(solve).items():
            row, best = own.get(key), None
            if solve.counts and key in keys_of(solve):
                best = solve if row is None or _beats(solve, row) else None
            elif row and row.solve_id == solve.pk:
                vacated.append(own.pop(key).pk)
                changed.pop((solve.player_id, key), None)
                best = _best_of_period(solve, period) if period else _best_at_game(solve, key)
            if best:
                own[key] = changed[best.player_id, key] = best_time(
                    key, best, owners[best.player_id]
                )
    BestTime.objects.filter(pk__in=vacated).delete()
    save_best_times(list(changed.values()))


def best_time(key: str, solve: Attempt, player: Player) -> BestTime:
    return BestTime(
        leaderboard=key,
        player_id=player.pk,
        solve_id=solve.pk,
        elapsed_ms=solve.clock_ms,
        finished_at=cast("datetime", solve.finished_at),
        listed=player.is_listed,
    )


def save_best_times(rows: list[BestTime]) -> None:
    BestTime.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["player", "leaderboard"],
        update_fields=["solve", "elapsed_ms", "finished_at"],
    )


def _possible_keys(solve: Attempt) -> dict[str, Period | None]:
    """Every leaderboard that the solve can ever have been on, with its period if it has one."""
    of_level = {
        level_key(solve.level_id, period, solve.day, solve.variant): period for period in Period
    }
    return {game_key(solve.game_id): None, daily_key(solve.game_id): None, **of_level}


def _beats(solve: Attempt, row: BestTime) -> bool:
    mine = (solve.clock_ms, solve.finished_at, solve.pk)
    return mine < (row.elapsed_ms, row.finished_at, row.solve_id)


def _best_at_game(solve: Attempt, key: str) -> Attempt | None:
    ranked = Attempt.objects.counted().filter(player=solve.player_id, game=solve.game_id).first()
    return ranked if ranked and key in keys_of(ranked) else None


def _best_of_period(solve: Attempt, period: Period) -> Attempt | None:
    """The filter is `is_on_level_leaderboards` in SQL."""
    # Not a join, which SQLite may start from all the games of the level.
    unmoved = Exists(Game.objects.filter(pk=OuterRef("game"), level=OuterRef("level")))
    rivals = Attempt.objects.counted().filter(
        Q(source=Source.DEALT) | Q(daily_date=F("day")),
        unmoved,
        player=solve.player_id,
        level=solve.level_id,
        variant=solve.variant,
        day__range=(period.start(solve.day), period.end(solve.day)),
    )
    return rivals.order_by(*FASTEST_FIRST).first()

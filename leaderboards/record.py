"""Keeps the best times equal to the solves. Whoever writes a player's rows holds their lock."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from itertools import accumulate
from typing import Any, cast

from django.db.models import Count, Exists, F, OuterRef, Q
from django.dispatch import receiver

from accounts.models import Player, follow_activation
from core.jobs import JobType, State, finish_all, short_write
from games.models import Game
from games.signals import games_moved
from leaderboards.keys import Period, daily_key, game_key, keys_of, level_key
from leaderboards.models import BestTime
from solves.models import Attempt, Source
from solves.signals import solve_recorded, solves_changed

FASTEST_FIRST = ("clock_ms", "finished_at", "pk")

PLAYERS_AT_A_TIME = 20
SOLVES_A_REBUILD = 400
SOLVERS_AT_A_TIME = 30
SOLVES_A_STEP = 100
NEEDED = (
    "player",
    "game__level",
    "level",
    "variant",
    "source",
    "day",
    "daily_date",
    "clock_ms",
    "finished_at",
)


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


@receiver(solve_recorded)
def record_solve(attempt: Attempt, **_: Any) -> None:
    if not attempt.counts:
        return
    keys = keys_of(attempt)
    unbeaten = BestTime.objects.filter(
        player=attempt.player, leaderboard__in=keys, elapsed_ms__lte=attempt.clock_ms
    )
    standing = set(unbeaten.values_list("leaderboard", flat=True))
    save_best_times(
        [best_time(key, attempt, attempt.player) for key in keys if key not in standing]
    )


def relist_player(player: Player) -> None:
    rows = BestTime.objects.filter(player=player)
    rows.exclude(listed=player.is_listed).update(listed=player.is_listed)


@receiver(solves_changed)
def recompute_player(player: Player, solve_ids: list[int] | None = None, **_: Any) -> None:
    """Whether the player is listed changes at once. A long history follows as a job."""
    relist_player(player)
    if solve_ids is None:
        solves = Attempt.objects.solved().filter(player=player)
        solve_ids = list(solves.values_list("pk", flat=True))
    _SETTLE_PLAYER.start(player_id=player.pk, solve_ids=solve_ids)


@receiver(games_moved)
def recompute_solvers(ids: list[int], **_: Any) -> None:
    _SETTLE_GAMES.start(game_ids=sorted(ids), after=0)


def forget_best_times(player: Player) -> None:
    """Ranks are counted and never stored, so the others' are right once these rows are gone."""
    BestTime.objects.filter(player=player).delete()


def rebuild() -> Iterator[int]:
    """Recomputes everyone, a few players to a transaction, yielding how many each held."""
    # For accounts that were deactivated or activated in SQL, behind the site's back.
    follow_activation(Player.objects.all())
    last = 0
    waiting = Player.objects.order_by("pk").values_list("pk", flat=True)
    while ids := list(waiting.filter(pk__gt=last)[:PLAYERS_AT_A_TIME]):
        solves = Attempt.objects.solved().filter(player__in=ids)
        sizes = dict(solves.values_list("player").annotate(Count("pk")))
        totals = accumulate(sizes.get(pk, 0) for pk in ids)
        few = [pk for pk, total in zip(ids, totals, strict=True) if total <= SOLVES_A_REBUILD]
        if few:
            with short_write():
                recompute(_locked(few))
        else:
            _rebuild_long_history(ids[0])
        done = few or ids[:1]
        last = done[-1]
        yield len(done)
    finish_all()


def _rebuild_long_history(player_id: int) -> None:
    """The slow part, finding the wrong rows, only reads. A job then writes what is missing."""
    right = {
        (key, solve.pk, solve.clock_ms, solve.finished_at)
        for (_player_id, key), solve in _best_solves([player_id]).items()
    }
    rows = BestTime.objects.filter(player=player_id)
    stored = rows.values_list("pk", "leaderboard", "solve", "elapsed_ms", "finished_at")
    wrong = [pk for pk, *row in stored if tuple(row) not in right]
    with short_write():
        for player in _locked([player_id]):
            for start in range(0, len(wrong), SOLVES_A_REBUILD):
                rows.filter(pk__in=wrong[start : start + SOLVES_A_REBUILD]).delete()
            recompute_player(player)


def _locked(player_ids: Collection[int]) -> list[Player]:
    players = Player.objects.filter(pk__in=player_ids)
    return list(players.select_for_update(no_key=True).order_by("pk"))


def _settle_some_of_player(player_id: int, solve_ids: list[int]) -> State | None:
    settle(solve_ids[:SOLVES_A_STEP], _locked([player_id]))
    left = solve_ids[SOLVES_A_STEP:]
    return {"player_id": player_id, "solve_ids": left} if left else None


def _settle_some_of_games(game_ids: list[int], after: int) -> State | None:
    """`after` is the last attempt that is done at the first of the games."""
    # Open ones too: an attempt that is being finished right now holds its player's lock.
    waiting = Attempt.objects.filter(game__in=game_ids).exclude(
        game__in=game_ids[:1], pk__lte=after
    )
    rows = list(
        waiting.order_by("game", "pk").values_list("game", "pk", "player")[:SOLVERS_AT_A_TIME]
    )
    players = _locked({player_id for _game_id, _pk, player_id in rows})
    settle([pk for _game_id, pk, _player_id in rows], players)
    if len(rows) < SOLVERS_AT_A_TIME:
        return None
    game_id, last, _player_id = rows[-1]
    return {"game_ids": game_ids[game_ids.index(game_id) :], "after": last}


_SETTLE_PLAYER = JobType("settle_player", _settle_some_of_player)

_SETTLE_GAMES = JobType("settle_games", _settle_some_of_games)


def recompute(players: Sequence[Player]) -> None:
    """All these players' best times."""
    by_id = {player.pk: player for player in players}
    BestTime.objects.filter(player__in=by_id).delete()
    BestTime.objects.bulk_create(
        [
            best_time(key, solve, by_id[player_id])
            for (player_id, key), solve in _best_solves(by_id).items()
        ],
        batch_size=2000,
    )


def _best_solves(player_ids: Collection[int]) -> dict[tuple[int, str], Attempt]:
    """By player and leaderboard."""
    solves = Attempt.objects.counted().filter(player__in=player_ids).select_related("game")
    best: dict[tuple[int, str], Attempt] = {}
    for solve in solves.only(*NEEDED).order_by(*FASTEST_FIRST):
        for key in keys_of(solve):
            best.setdefault((solve.player_id, key), solve)
    return best

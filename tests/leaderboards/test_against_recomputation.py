"""Whatever happens, every leaderboard equals a plain recomputation from the solves."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts.models import Player, User
from curation.sanctions import review_solve, set_banned
from games.models import Daily, Game
from games.stock import move_games
from leaderboards.models import BestTime
from leaderboards.standings import standings
from services.adoption import adopt_guest
from solves.models import Attempt
from solves.play.save import pause, resume
from solves.play.start import start_daily
from tests.clock import at
from tests.factories import complete, make_game, make_guest, make_player, start

LEVELS = ["easy", "medium"]
VARIANTS = ["classic", "classic", "6x6", "diagonal"]


def play(random, player):
    way = random.choice(["dealt", "dealt", "link", "daily"])
    if way == "daily":
        attempt, _ = start_daily(player, random.choice(LEVELS), timezone.localdate())
    else:
        game = random.choice(Game.objects.order_by("pk")) if way == "link" else None
        attempt = start(player, game, random.choice(LEVELS), random.choice(VARIANTS))
    if random.random() < 0.1:
        pause(player, attempt.pk), resume(player, attempt.pk)
    # Few values, so that there are ties. One second is held.
    complete(attempt, random.choice([1, 60, 60, 61, 62, 90]))


def moderate(random, player):
    """Bans or deactivates the account, or undoes that."""
    user, way = player.user, random.choice(["ban", "ban", "save", "update"])
    if way == "ban":
        set_banned(player, banned=not player.banned)
    elif way == "save":
        user.is_active = not user.is_active
        user.save()
    else:
        User.objects.filter(pk=user.pk).update(is_active=not user.is_active)


def act(random):
    players = list(Player.objects.order_by("pk"))
    player, chance = random.choice(players), random.random()
    solves = list(Attempt.objects.order_by("pk"))
    if chance < 0.1:
        random.choice([make_guest, make_player])()
    elif chance < 0.2 and player.is_guest:
        adopt_guest(player, random.choice([one for one in players if one.user] + [make_player()]))
    elif chance < 0.23 and len(players) > 3:
        (player.user or player).delete()
    elif chance < 0.3 and solves:
        review_solve(random.choice(solves), random.choice(["approved", "rejected", "held"]))
    elif chance < 0.33 and solves:
        move_games([random.choice(solves).game_id], random.choice(LEVELS), curated=True)
    elif chance > 0.8 and player.user:
        moderate(random, player)
    else:
        # A banned or deactivated player plays too, as when their finish was in flight.
        play(random, player)


def recomputed():
    entries = defaultdict(list)
    for solve in Attempt.objects.filter(status="solved").select_related("game"):
        if solve.unranked_reason or solve.review in ("held", "rejected"):
            continue
        day, level, keys = solve.day, solve.level_id, [f"game:{solve.game_id}"]
        on_its_day = Daily.objects.filter(game=solve.game, date=day).exists()
        if on_its_day:
            keys.append(f"daily:{solve.game_id}")
        if (on_its_day or solve.source == "dealt") and level == solve.game.level_id:
            monday = day.fromisocalendar(*day.isocalendar()[:2], 1)
            periods = ["all", f"day:{day}", f"week:{monday}", f"month:{day:%Y-%m}-01"]
            prefix = "" if solve.game.variant == "classic" else f"{solve.game.variant}:"
            keys += [f"{prefix}{level}:{period}" for period in periods]
        for key in keys:
            entries[key].append((solve.clock_ms, solve.finished_at, solve.player_id))
    best = {
        key: {row[2]: row for row in sorted(rows, reverse=True)} for key, rows in entries.items()
    }
    return {key: sorted(rows.values()) for key, rows in best.items()}


def check():
    """Gives the players who have times, and are kept off the tables."""
    expected, players = recomputed(), Player.objects.in_bulk()
    assert len(expected) > 10
    assert any(key.startswith(("6x6:", "diagonal:")) for key in expected)
    assert set(BestTime.objects.values_list("leaderboard", flat=True)) == set(expected)
    accounts = {pk: player for pk, player in players.items() if player.user}
    hidden = {pk for pk, player in accounts.items() if player.banned or not player.user.is_active}
    for key, rows in expected.items():
        listed = [row for row in rows if row[2] in accounts and row[2] not in hidden]
        shown = standings(key, None).places
        assert [(one.elapsed_ms, one.finished_at, one.player_id) for one in shown] == listed
        for row in rows:
            rank = 1 + sum(other < row for other in listed)
            assert standings(key, players[row[2]]).me.rank == rank
    return hidden & {row[2] for rows in expected.values() for row in rows}


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_every_leaderboard_equals_a_recomputation(seed, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    random, now = Random(seed), datetime(2026, 12, 27, tzinfo=UTC)
    for number in range(4):
        make_player(), make_guest(), make_game(LEVELS[number % 2], number)
    for step in range(1, 121):
        now += timedelta(hours=random.choice([0, 0, 1, 5]))
        with at(now):
            act(random)
        if step % 60 == 0:
            check()
    # So that the rebuild meets someone who has times and is kept off the tables.
    set_banned(BestTime.objects.filter(listed=True).earliest("pk").player, banned=True)
    BestTime.objects.filter(elapsed_ms=60_000).delete()
    BestTime.objects.update(elapsed_ms=1)
    call_command("rebuild_leaderboards")
    assert check()
    User.objects.update(is_active=True)
    for player in Player.objects.filter(banned=True):
        set_banned(player, banned=False)
    assert not check()

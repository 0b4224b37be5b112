"""The synthetic players and games that the screenshots show. Runs inside the site."""

from datetime import timedelta
from random import Random
from unittest.mock import patch

from django.contrib.auth.models import Group
from django.utils import timezone

from accounts.models import Player
from curation.curators import GROUP
from games.models import Game, LevelName
from ratings.votes import vote
from solves.models import Attempt
from solves.moves import NewBatch
from solves.play.save import save_moves
from solves.play.start import start_daily
from tests import factories
from tests.played_games import end, logical_moves

RIVALS = {"demo_heron": 171, "demo_otter": 204, "demo_lynx": 262, "demo_wren": 318, "demo_yak": 395}
FILLED_CELLS = 12
STREAK = 6
USUAL_SECONDS = {"easy": 230, "medium": 420, "hard": 640, "expert": 820, "master": 1150}


def fill() -> None:
    """`demo_fox` has solved a hard game and today's daily, and has a killer and a medium open."""
    fox = factories.make_player("demo_fox", password=factories.PASSWORD)
    for level in LevelName.values:
        game = factories.make_game(level, seed="picture")
        Game.objects.filter(pk=game.pk).update(code=f"demo{level[:4]}")
    for name, seconds in RIVALS.items():
        _solve_daily(factories.make_player(name), seconds)
    _solve_with_a_stall(factories.start(fox, level="hard"))
    for days_ago in range(STREAK - 1, 0, -1):
        _solve_daily(fox, 240 + 9 * days_ago, days_ago)
    _solve_daily(fox, 228)
    factories.make_game(seed="picture", variant="killer")
    _open(factories.start(fox, variant="killer"))
    _open(factories.start(fox, level="medium"))
    _fill_for_a_curator()


def _solve_daily(player: Player, seconds: int, days_ago: int = 0) -> None:
    then = timezone.now() - timedelta(days=days_ago)
    with patch("django.utils.timezone.now", return_value=then):
        factories.complete(start_daily(player, "easy", timezone.localdate(then))[0], seconds)


def _solve_with_a_stall(attempt: Attempt) -> None:
    """Quick where a single will do, and slow where the digit needs another step first."""
    moves = logical_moves(attempt.game, lambda _number, before: 95 if len(before) > 1 else 9)
    end(attempt, moves, moves[-1]["t"])


def _open(attempt: Attempt) -> None:
    moves = factories.winning_moves(attempt.game.puzzle, attempt.game.answer)[::3][:FILLED_CELLS]
    save_moves(attempt.player, attempt.pk, NewBatch(attempt.revision, "opening", moves))


def _fill_for_a_curator() -> None:
    """Times at every level, one misfit game and one held solve."""
    curator = factories.make_player("demo_curator", password=factories.PASSWORD)
    curator.user.groups.add(Group.objects.get(name=GROUP))
    random = Random(1)
    players = [factories.make_player(f"demo_{number}") for number in range(12)]
    for level, seconds in USUAL_SECONDS.items():
        for number in range(4):
            game = factories.make_game(level, seed=number)
            usual = seconds * (2.4 if (level, number) == ("medium", 0) else 1)
            for player in players:
                solve = factories.solve(player, usual * random.lognormvariate(0, 0.25), game)
                vote(
                    player,
                    solve.pk,
                    "too_hard" if solve.clock_ms > 1400 * seconds else "about_right",
                )
    factories.solve(factories.make_player("demo_bot"), 4, game)

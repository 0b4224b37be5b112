"""The synthetic players and games that the screenshots show. Runs inside the site."""

from random import Random

from django.contrib.auth.models import Group

from curation.curators import GROUP
from games.models import Game, LevelName
from ratings.votes import vote
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests import factories

RIVALS = {"demo_heron": 171, "demo_otter": 204, "demo_lynx": 262, "demo_wren": 318, "demo_yak": 395}
FILLED_CELLS = 12
USUAL_SECONDS = {"easy": 230, "medium": 420, "hard": 640, "expert": 820, "master": 1150}


def fill() -> None:
    """`demo_fox` has solved an easy and a hard game, and is partway through a medium one."""
    fox = factories.make_player("demo_fox", password=factories.PASSWORD)
    for level in LevelName.values:
        game = factories.make_game(level, seed="picture")
        Game.objects.filter(pk=game.pk).update(code=f"demo{level[:4]}")
    for name, seconds in RIVALS.items():
        factories.solve(factories.make_player(name), seconds)
    factories.solve(fox, 754, level="hard")
    factories.solve(fox, 228)
    attempt = factories.start(fox, level="medium")
    moves = factories.winning_moves(attempt.game.puzzle, attempt.game.answer)[::3][:FILLED_CELLS]
    save_moves(fox, attempt.pk, NewBatch(attempt.revision, "opening", moves))
    _fill_for_a_curator()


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

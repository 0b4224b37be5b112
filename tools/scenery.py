"""The synthetic players and games that the screenshots show. Runs inside the site."""

from games.models import Game, LevelName
from solves.moves import NewBatch
from solves.play.save import save_moves
from tests import factories

RIVALS = {"demo_heron": 171, "demo_otter": 204, "demo_lynx": 262, "demo_wren": 318, "demo_yak": 395}
FILLED_CELLS = 12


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

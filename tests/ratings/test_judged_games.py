from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from games.models import DEALS_WANTED, Game
from tests.factories import make_game, make_player, solve


def test_an_upgrade_moves_dealing_on_from_the_games_that_have_five_solves(db):
    judged, played, _unplayed = (make_game(seed=seed) for seed in range(3))
    for game in [judged] * 5 + [played] * 4:
        solve(make_player(), game=game)
    Game.objects.update(deals_wanted=DEALS_WANTED)
    migration = import_module("ratings.migrations.0008_judged_games")
    migration.mark_games(apps, SimpleNamespace(connection=connection))
    assert list(Game.objects.order_by("pk").values_list("deals_wanted", flat=True)) == [0, 14, 15]

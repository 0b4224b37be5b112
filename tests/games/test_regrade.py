from dataclasses import replace
from importlib import import_module

import pytest
from django.core.management import call_command

from games.engine.grader import grade
from games.engine.levels import DEFAULT_RULES, LEVELS, level_of
from games.models import Game
from games.regrade import misplaced
from leaderboards.models import BestTime
from tests.factories import make_game, solve

pytestmark = pytest.mark.django_db


def test_a_game_graded_by_an_older_engine_gets_its_score_and_level(player):
    game = make_game("expert")
    Game.objects.update(level="hard", score=10_000, grader_version=0)
    solve(player, level="hard")
    call_command("regrade", outdated=True)
    assert Game.objects.values_list("level", "score").get() == ("expert", game.score)
    assert [best.leaderboard for best in BestTime.objects.all()] == [f"game:{game.pk}"]


def test_a_level_that_a_curator_set_is_kept():
    make_game("expert")
    Game.objects.update(level="easy", level_curated=True)
    call_command("regrade")
    assert Game.objects.get().level_id == "easy"


def test_the_database_sorts_games_into_levels_as_the_engine_does():
    games = [make_game(level, seed) for level in LEVELS for seed in range(4)]
    rules = [replace(level, ceiling=level.min_score + 100) for level in DEFAULT_RULES]
    levels = {game.pk: game.level_id for game in games}
    moves = misplaced(rules, "classic")
    moved = {game.pk: name for name, found in moves.items() for game in found}
    assert moved
    assert levels | moved == {game.pk: level_of(grade(game.puzzle), rules) for game in games}


def test_a_new_site_starts_with_the_engines_default_rules():
    migration = import_module("games.migrations.0002_levels")
    defaults = [tuple(getattr(level, name) for name in migration.FIELDS) for level in DEFAULT_RULES]
    assert list(migration.LEVELS) == defaults

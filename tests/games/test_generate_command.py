import json
import os
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.engine.classic import classic_grid
from games.engine.formats import read_text
from games.engine.generator import generate
from games.engine.solver import solve
from games.models import Game
from tests.factories import set_rules

MANAGE = Path(__file__).parents[2] / "manage.py"


def run(*arguments):
    stdout, stderr = StringIO(), StringIO()
    call_command("generate", *arguments, stdout=stdout, stderr=stderr)
    return stdout.getvalue(), stderr.getvalue()


def games(*arguments):
    return [json.loads(line) for line in run("--json", *arguments)[0].splitlines()]


def start(tmp_path, *arguments):
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "sudokusite.settings",
        "SUDOKU_DATA_DIR": str(tmp_path),
    }
    environment.pop("DATABASE_URL", None)
    command = [sys.executable, MANAGE, "generate", "--level=easy", *arguments]
    pipe = subprocess.PIPE
    return subprocess.Popen(command, env=environment, stdout=pipe, stderr=pipe, text=True)


def test_json_has_one_game_a_line_and_needs_no_database():
    printed = games("--level=medium", "--count=3")
    assert len({game["puzzle"] for game in printed}) == 3
    for game in printed:
        assert list(game)[:5] == ["seed", "level", "puzzle", "answer", "score"]
        assert list(game)[5:] == ["variant", "size", "regions", "cages"]
        assert (game["level"], game["answer"]) == ("medium", solve(game["puzzle"]))


def test_text_has_the_puzzle_and_then_a_comment():
    game = generate("easy", "7")
    line = f"{game.puzzle} # easy, score {game.score}, seed 7\n"
    assert run("--level=easy", "--seed=7") == (line, "")


@pytest.mark.parametrize("form", [[], ["--json"], ["--classic"]])
def test_the_output_can_be_read_back_as_puzzles(form):
    arguments = ["--level=easy", "--seed=7", "--count=3", *form]
    read = [entry.puzzle for entry in read_text(run(*arguments)[0])]
    assert read == [game["puzzle"] for game in games(*arguments)]


@pytest.mark.parametrize("kind", [[], ["--classic"]])
@pytest.mark.parametrize("seed", [[], ["--seed=7"], ["--seed=" + "1" * 64]])
def test_each_printed_seed_makes_its_own_game_again(kind, seed):
    for game in games("--level=hard", "--count=3", *kind, *seed):
        assert games("--level=hard", f"--seed={game['seed']}", *kind) == [game]


@pytest.mark.parametrize("level", ["medium", "1"])
def test_classic_games_come_from_consecutive_seeds(level):
    printed = games("--classic", f"--level={level}", "--seed=0", "--count=2")
    assert [game["answer"] for game in printed] == [classic_grid(0), classic_grid(1)]
    assert [game["puzzle"].count("0") for game in printed] == [48, 48]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--level=evil"], "no level 'evil'. The levels are easy, medium, hard"),
        (["--level=3", "--classic"], "no level '3'"),
        (["--count=0"], "whole number from 1"),
        (["--count=many"], "whole number from 1"),
        (["--count=10000001"], "whole number from 1"),
        (["--seed="], "printable characters"),
        (["--seed=a\nb"], "printable characters"),
        (["--seed=" + "x" * 500], "printable characters"),
        (["--classic", "--seed=-1"], "classic seed is a whole number"),
        (["--classic", "--save"], "never stored"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run("--level=easy", *arguments)


def test_save_follows_the_sites_rules_and_stores_each_game_once(db):
    set_rules("easy", blanks=30)
    assert (
        "saved: 2. Already stored: 0" in run("--level=easy", "--seed=s", "--count=2", "--save")[1]
    )
    assert (
        "saved: 1. Already stored: 2" in run("--level=easy", "--seed=s", "--count=3", "--save")[1]
    )
    stored = Game.objects.all()
    assert [game.puzzle.count("0") for game in stored] == [30, 30, 30]


def test_save_explains_rules_that_nothing_meets(db, monkeypatch):
    # The search is the real one, but it gives up sooner.
    monkeypatch.setattr("games.engine.generator.MAX_WORK", 400)
    set_rules("medium", blanks=20)
    with pytest.raises(CommandError, match="No puzzle meets the rules of the level medium"):
        run("--level=medium", "--save")


def test_save_without_tables_says_to_migrate(tmp_path):
    with start(tmp_path, "--save") as process:
        stdout, stderr = process.communicate()
    assert (process.returncode, stdout) == (1, "")
    assert "migrate" in stderr
    assert "Traceback" not in stderr


@pytest.mark.slow
def test_a_large_job_keeps_its_order_and_a_closed_pipe_ends_it_quietly(tmp_path):
    with start(tmp_path, "--seed=s", "--count=1000000") as process:
        seeds = [process.stdout.readline().split()[-1] for _ in range(60)]
        process.stdout.close()
        assert process.stderr.read() == ""
    assert process.returncode == 141
    assert seeds == [game["seed"] for game in games("--level=easy", "--seed=s", "--count=60")]

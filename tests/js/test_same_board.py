import json
import subprocess
from pathlib import Path

import pytest

from games.engine.formats.solo import find_ids
from games.engine.geometry import CLASSIC
from games.variants import shape_of
from solves.board import Board
from solves.candidates import ruled_out
from solves.hints import lost_notes
from solves.moves import read_batch
from tests.factories import make_game
from tests.programs import find_program

PRINT_GAMES = """
import { randomGames } from "./random.js";
console.log(JSON.stringify(randomGames(100)));
"""
OLD_LOGS = Path(__file__).with_name("logs-1.0.0.json")
REPLAY_OLD_LOGS = """
import { readFileSync } from "node:fs";
import { History } from "../../static/js/play/history.js";
const games = JSON.parse(readFileSync("logs-1.0.0.json", "utf8"));
console.log(JSON.stringify(games.map(({ puzzle, moves }) => new History(puzzle, moves).position)));
"""


def automatic_candidates(board, geometry):
    digits, gone = board.digits, ruled_out(board, geometry)
    return [
        [
            digit
            for digit in range(1, geometry.size + 1)
            if not digits[cell]
            and (cell, digit) not in gone
            and all(digits[peer] != digit for peer in geometry.peers[cell])
        ]
        for cell in geometry.cells
    ]


@pytest.mark.needs("node")
def test_the_server_reaches_the_pages_board_and_marks_from_the_same_moves():
    command = [find_program("node"), "--input-type=module", "--eval", PRINT_GAMES]
    games = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
    assert len(games) == 100
    for game in games:
        batch = read_batch({"revision": 0, "batch": "a", "moves": game["moves"]})
        batch.check_givens(game["puzzle"])
        board = Board(game["puzzle"], batch.moves)
        assert str(board) == "".join(map(str, game["digits"]))
        assert board.notes == game["notes"]
        assert (board.corner, board.colour) == (game["corner"], game["colour"])
        assert board.eliminated == game["eliminated"]
        assert automatic_candidates(board, CLASSIC) == game["candidates"], game["moves"]
    assert sum(any(game["eliminated"]) for game in games) > 25
    assert sum(any(game["corner"]) and any(game["colour"]) for game in games) > 25
    assert sum(move.get("branch") == "back" for game in games for move in game["moves"]) > 100


@pytest.mark.needs("node")
def test_the_server_and_the_page_agree_on_which_notes_were_ruled_out_and_which_were_slips():
    script = PRINT_GAMES.replace("randomGames", "randomNoting").replace("100", "300")
    command = [find_program("node"), "--input-type=module", "--eval", script]
    games = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
    for game in games:
        by_hand = lost_notes(Board(game["puzzle"], game["moves"]), CLASSIC).by_hand
        assert sorted(map(list, by_hand)) == game["eliminated"], game["moves"]
    assert 100 < sum(bool(game["eliminated"]) for game in games) < 290


@pytest.mark.needs("node")
@pytest.mark.parametrize("variant", ["4x4", "6x6", "killer"])
def test_the_server_reaches_the_pages_board_at_every_size(db, variant):
    stored = make_game(variant=variant)
    arguments = json.dumps([10, stored.puzzle, shape_of(stored.geometry)])
    script = PRINT_GAMES.replace("100", f"...{arguments}")
    command = [find_program("node"), "--input-type=module", "--eval", script]
    games = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
    for game in games:
        batch = read_batch({"revision": 0, "batch": "a", "moves": game["moves"]})
        batch.check_givens(stored.puzzle)
        board = Board(stored.puzzle, batch.moves)
        assert str(board) == "".join(map(str, game["digits"]))
        assert board.notes == game["notes"]
        assert (board.corner, board.colour) == (game["corner"], game["colour"])
        assert automatic_candidates(board, stored.geometry) == game["candidates"]
    assert any(any(game["notes"]) for game in games)


@pytest.mark.needs("node")
@pytest.mark.parametrize("variant", ["diagonal", "jigsaw"])
def test_the_server_reads_the_game_id_that_the_page_writes(db, variant):
    game = make_game(variant=variant)
    arguments = json.dumps([shape_of(game.geometry), [int(digit) for digit in game.puzzle]])
    script = f"""
    import {{ gameId }} from "../../static/js/play/game-id.js";
    console.log(gameId(...{arguments}));
    """
    command = [find_program("node"), "--input-type=module", "--eval", script]
    (entry,) = find_ids(1, subprocess.check_output(command, cwd=Path(__file__).parent, text=True))
    assert (entry.puzzle, entry.geometry) == (game.puzzle, game.geometry)


@pytest.mark.needs("node")
def test_logs_of_the_first_release_replay_to_the_boards_that_it_reached():
    """The file holds seeded games that release 1.0.0's page made, with its server's results."""
    games = json.loads(OLD_LOGS.read_text("utf-8"))
    command = [find_program("node"), "--input-type=module", "--eval", REPLAY_OLD_LOGS]
    on_page = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
    assert len(games) == 8
    for game, position in zip(games, on_page, strict=True):
        batch = read_batch({"revision": 0, "batch": "a", "moves": game["moves"]})
        assert batch.moves == game["moves"]
        board = Board(game["puzzle"], batch.moves)
        assert str(board) == "".join(map(str, position["digits"])) == game["board"]
        assert board.notes == position["notes"] == game["notes"]
        assert not any(board.corner + board.colour + position["corner"] + position["colour"])

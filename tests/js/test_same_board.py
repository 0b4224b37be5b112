import json
import subprocess
from pathlib import Path

import pytest

from solves.board import Board
from solves.moves import read_batch
from tests.programs import find_program

PRINT_GAMES = """
import { randomGames } from "./random.js";
console.log(JSON.stringify(randomGames(100)));
"""


@pytest.mark.needs("node")
def test_the_server_reaches_the_pages_board_and_notes_from_the_same_moves():
    command = [find_program("node"), "--input-type=module", "--eval", PRINT_GAMES]
    games = json.loads(subprocess.check_output(command, cwd=Path(__file__).parent))
    assert len(games) == 100
    for game in games:
        batch = read_batch({"revision": 0, "batch": "a", "moves": game["moves"]})
        batch.check_givens(game["puzzle"])
        board = Board(game["puzzle"], batch.moves)
        assert str(board) == "".join(map(str, game["digits"]))
        assert board.notes == game["notes"]

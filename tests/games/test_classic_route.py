import re

import pytest

from games.engine.solver import solve


@pytest.mark.parametrize(
    ("query", "blanks"),
    [("level=0", 44), ("level=1", 48), ("level=2", 50)]
    + [(query, 44) for query in ("level=", "level=3", "level=-1", "level=x", "other=1")],
)
def test_a_query_gets_a_unique_puzzle_in_the_classic_form(client, query, blanks):
    reply = client.get(f"/sudoku.py?{query}")
    answer, puzzle = re.fullmatch(r'\{answer:"(\d{81})",puzzle:"(\d{81})"\}', reply.text).groups()
    assert (puzzle.count("0"), solve(puzzle)) == (blanks, answer)
    assert reply["Content-Type"] == "text/javascript"
    assert reply["Cache-Control"] == "no-cache, no-store, max-age=0, must-revalidate"
    assert reply["Expires"] == "Fri, 01 Jan 1990 00:00:00 GMT"


def test_no_query_gets_the_game_page(client, db):
    assert 'name="level"' in client.get("/sudoku.py").text

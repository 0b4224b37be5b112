import csv
from pathlib import Path

import pytest

from games.engine.classic import classic_game, classic_grid
from tests.engine.plain_solver import plain_solutions


def test_classic_seeds_give_the_recorded_grids():
    text = Path(__file__).with_name("classic-grids.csv").read_text()
    rows = list(csv.DictReader(text.splitlines()))
    assert len(rows) == 30
    assert [classic_grid(int(row["seed"])) for row in rows] == [row["answer"] for row in rows]


@pytest.mark.parametrize(("level", "blanks"), [(0, 44), (1, 48), (2, 50)])
def test_a_classic_game_has_its_blanks_and_one_solution(level, blanks):
    for seed in (0, 8, 9, 1_700_000_000, 2**128):
        puzzle, answer = classic_game(level, seed)
        assert puzzle.count("0") == blanks
        assert plain_solutions(puzzle) == [answer] == [classic_grid(seed)]
        assert classic_game(level, seed) == (puzzle, answer)


@pytest.mark.parametrize(
    ("level", "seed", "cause"), [(3, 1, "level"), (-1, 1, "level"), (0, -1, "seed")]
)
def test_a_level_or_seed_out_of_range_is_refused(level, seed, cause):
    with pytest.raises(ValueError, match=f"classic {cause}"):
        classic_game(level, seed)

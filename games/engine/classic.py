"""The generator of the one-page Sudoku that this site grew from, mended to give one solution."""

from random import Random

from games.engine.blanking import blank_out
from games.engine.generator import GeneratedGame
from games.engine.geometry import CLASSIC
from games.engine.grader import grade_proper

ROOT = "981247536754368912326951784149532678563784129278619345612893457497125863835476291"
CLASSIC_LEVELS = ("easy", "medium", "hard")
CLASSIC_BLANKS = (44, 48, 50)


def classic_grid(seed: int) -> str:
    """The root grid after one round of swaps for each base-9 digit of the seed."""
    if seed < 0:
        raise ValueError("A classic seed is a whole number, 0 or more.")
    grid = ROOT
    while True:
        item, action = seed % 9, seed % 6
        grid = _swap_lines(grid, item, action)
        first, second = grid[item], grid[(item + action) % 9]
        grid = grid.translate(str.maketrans(first + second, second + first))
        if seed < 9:
            return grid
        seed //= 9


def classic_game(level: int, seed: int) -> tuple[str, str]:
    """The puzzle and the answer for level 0, 1 or 2."""
    if level not in range(len(CLASSIC_BLANKS)):
        raise ValueError("A classic level is 0, 1 or 2.")
    answer = classic_grid(seed)
    random = Random(seed)
    while True:
        if puzzle := blank_out(answer, CLASSIC_BLANKS[level], "none", random, CLASSIC):
            return puzzle, answer


def generate_classic(level: str, seed: int) -> GeneratedGame:
    """A scored classic game. Its level says how many blanks it has, not how it grades."""
    puzzle, answer = classic_game(CLASSIC_LEVELS.index(level), seed)
    grade = grade_proper(puzzle, CLASSIC)
    return GeneratedGame(str(seed), level, puzzle, answer, grade.score, grade.hardest, CLASSIC)


def _swap_lines(grid: str, item: int, action: int) -> str:
    base = item // 3 * 3
    first = base + action % 3
    second = base + (first + 1) % 3
    lines = CLASSIC.columns if action < 3 else CLASSIC.rows
    digits = list(grid)
    for one, other in zip(lines[first], lines[second], strict=True):
        digits[one], digits[other] = grid[other], grid[one]
    return "".join(digits)

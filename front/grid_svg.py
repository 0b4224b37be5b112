"""The grids that the front page draws, for `front/home/sketch.html`. A cell is 100 units wide."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache

from games.drawing import SIDE, outline, overlay_of
from games.engine.geometry import CLASSIC, Geometry
from solves.models import Attempt, Status

# Each digit as five rows of three cells, to write the day of the month across a grid.
NUMERALS = (
    "### #.# #.# #.# ###",
    ".#. ##. .#. .#. ###",
    "### ..# ### #.. ###",
    "### ..# ### ..# ###",
    "#.# #.# ### ..# ..#",
    "### #.. ### ..# ###",
    "### #.. ### #.# ###",
    "### ..# ..# ..# ..#",
    "### #.# ### #.# ###",
    "### #.# ### ..# ###",
)
# No game has fewer than 17 givens, so these 16 are nobody's game.
SAMPLE_GIVENS = "000000000003007020090000400000600080700000001020004000008000060040900500000000000"
SAMPLE_BOARD = "000000000003007020090000400000621080700358001020794000008000060040900500000000000"


@dataclass(frozen=True)
class Digits:
    """One row's digits of one kind, with the middle of each one's cell."""

    kind: str
    text: str
    across: str
    down: int


@dataclass(frozen=True)
class Sketch:
    """All but `side` and `digits` are SVG paths."""

    side: int
    lines: str
    walls: str
    dashes: str
    given: str = ""
    entered: str = ""
    tinted: str = ""
    marked: str = ""
    digits: Iterable[Digits] = ()


def sketch_of_attempt(attempt: Attempt) -> Sketch:
    """A pause hides the board. A ranked game shows which cells are filled, but no digit."""
    geometry, puzzle = attempt.game.geometry, attempt.game.puzzle
    size = geometry.size
    if attempt.status == Status.PAUSED:
        side, lines, _walls, _dashes = _frame(geometry)
        bars = [row * size + column for row in range(1, size - 1) for column in _pause_bars(size)]
        return Sketch(side, lines, f"M0 0H{side}V{side}H0Z", "", given=_squares(bars, size))
    sketch = _board(geometry, puzzle, attempt.board)
    if attempt.ranked:
        return sketch
    return replace(sketch, digits=_digits(puzzle, attempt.board, size))


def sketch_of_day(day: date) -> Sketch:
    """The day of the month, written in filled cells. It says nothing about the day's games."""
    numerals = [NUMERALS[int(digit)].split() for digit in str(day.day)]
    rows = [".".join(parts).center(9, ".") for parts in zip(*numerals, strict=True)]
    marks = "." * 18 + "".join(rows)
    cells = [cell for cell, mark in enumerate(marks) if mark == "#"]
    return Sketch(*_frame(CLASSIC), marked=outline(cells, 9))


@cache
def sample_sketch() -> Sketch:
    middle_box = "M300 300h300v300H300z"
    digits = _digits(SAMPLE_GIVENS, SAMPLE_BOARD, 9)
    return replace(_board(CLASSIC, SAMPLE_GIVENS, SAMPLE_BOARD), tinted=middle_box, digits=digits)


def _board(geometry: Geometry, puzzle: str, board: str) -> Sketch:
    filled = [cell for cell, digit in enumerate(board) if digit != "0"]
    return Sketch(
        *_frame(geometry),
        given=_squares((cell for cell in filled if puzzle[cell] != "0"), geometry.size),
        entered=_squares((cell for cell in filled if puzzle[cell] == "0"), geometry.size),
    )


def _pause_bars(size: int) -> list[int]:
    """The columns of a pause sign."""
    return {4: [0, 3], 6: [1, 4]}.get(size, [2, 3, 5, 6])


@lru_cache(maxsize=64)
def _frame(geometry: Geometry) -> tuple[int, str, str, str]:
    overlay = overlay_of(geometry)
    side = overlay.side
    lines = "".join(f"M{at} 0V{side}M0 {at}H{side}" for at in range(SIDE, side, SIDE))
    return side, lines, overlay.walls, overlay.cages + overlay.diagonals


def _squares(cells: Iterable[int], size: int) -> str:
    places = (divmod(cell, size) for cell in cells)
    return "".join(f"M{column * SIDE + 26} {row * SIDE + 26}h48v48h-48z" for row, column in places)


def _digits(puzzle: str, board: str, size: int) -> list[Digits]:
    found = []
    for row in range(size):
        filled = [cell for cell in range(row * size, (row + 1) * size) if board[cell] != "0"]
        for kind, is_given in (("given", True), ("entered", False)):
            if cells := [cell for cell in filled if (puzzle[cell] != "0") == is_given]:
                across = " ".join(str(cell % size * SIDE + SIDE // 2) for cell in cells)
                text = "".join(board[cell] for cell in cells)
                found.append(Digits(kind, text, across, row * SIDE + 73))
    return found

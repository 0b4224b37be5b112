"""The shape of a Sudoku, and the words that the engine uses for it.

cell       one of 81 places, numbered 0 to 80 row by row
unit       the nine cells of a row, a column or a box; a line is a row or a column
peers      the 20 other cells that share a unit with a cell
grid       a string of 81 digits, row by row, with "0" for a blank
puzzle     a grid to be solved; its digits are its givens
answer     the full grid that solves a puzzle
candidate  a digit that a cell could still take

The numbers and the constants here are the classic grid's. `geometry` has those of each variant.
"""

from games.engine.errors import BadPuzzle
from games.engine.geometry import CLASSIC, Geometry

BLANK = "0"
DIGITS = "123456789"
CELLS = CLASSIC.cells
PEERS = CLASSIC.peers


_CHARACTERS = frozenset(BLANK + DIGITS)


def check_shape(grid: str, geometry: Geometry) -> None:
    """Raise BadPuzzle unless the text has a digit for each cell, and none above the size."""
    size = geometry.size
    if len(grid) != size * size:
        if size == CLASSIC.size:
            raise BadPuzzle("cell_count", count=len(grid))
        raise BadPuzzle("small_cell_count", count=len(grid), cells=size * size)
    if not _CHARACTERS.issuperset(grid):
        stranger = next(character for character in grid if character not in _CHARACTERS)
        raise BadPuzzle("character", character=stranger)
    if size < CLASSIC.size and int(max(grid)) > size:
        raise BadPuzzle("digit_too_large", digit=int(max(grid)), size=size)


def check_clashes(grid: str, geometry: Geometry) -> None:
    """Raise BadPuzzle for the first unit or cage that holds a digit twice."""
    kinds = {
        "row": geometry.rows,
        "column": geometry.columns,
        "region" if geometry.variant == "jigsaw" else "box": geometry.region_units,
        "diagonal": geometry.diagonals,
        "cage": tuple(cage.cells for cage in geometry.cages),
    }
    for name, units in kinds.items():
        for number, unit in enumerate(units, start=1):
            digits = [grid[cell] for cell in unit if grid[cell] != BLANK]
            for digit in digits:
                if digits.count(digit) > 1:
                    # Nobody sees the number of a region or a cage, so its first cell names it.
                    where = place_of(unit[0], geometry) if name in ("region", "cage") else {}
                    raise BadPuzzle("clash", unit=name, number=number, digit=int(digit), **where)


def place_of(cell: int, geometry: Geometry) -> dict[str, int]:
    """The cell's `row` and `column`, from 1, as the details of an error."""
    row, column = divmod(cell, geometry.size)
    return {"row": row + 1, "column": column + 1}

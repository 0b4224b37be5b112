"""The shape of a Sudoku, and the words that the engine uses for it.

cell       one of 81 places, numbered 0 to 80 row by row
unit       the nine cells of a row, a column or a box; a line is a row or a column
peers      the 20 other cells that share a unit with a cell
grid       a string of 81 digits, row by row, with "0" for a blank
puzzle     a grid to be solved; its digits are its givens
answer     the full grid that solves a puzzle
candidate  a digit that a cell could still take
"""

from games.engine.errors import BadPuzzle

BLANK = "0"
DIGITS = "123456789"
CELLS = range(81)

ROWS = tuple(tuple(range(9 * row, 9 * row + 9)) for row in range(9))
COLUMNS = tuple(tuple(range(column, 81, 9)) for column in range(9))
BOXES = tuple(
    tuple(9 * (top + row) + left + column for row in range(3) for column in range(3))
    for top in (0, 3, 6)
    for left in (0, 3, 6)
)
UNITS = ROWS + COLUMNS + BOXES
UNITS_OF = tuple(tuple(unit for unit in UNITS if cell in unit) for cell in CELLS)
PEERS = tuple(
    tuple(sorted({peer for unit in UNITS_OF[cell] for peer in unit} - {cell})) for cell in CELLS
)

_CHARACTERS = frozenset(BLANK + DIGITS)


def check_shape(grid: str) -> None:
    """Raise BadPuzzle unless the text is 81 digits."""
    if len(grid) != len(CELLS):
        raise BadPuzzle("cell_count", count=len(grid))
    if not _CHARACTERS.issuperset(grid):
        stranger = next(character for character in grid if character not in _CHARACTERS)
        raise BadPuzzle("character", character=stranger)


def check_clashes(grid: str) -> None:
    """Raise BadPuzzle for the first unit that holds a digit twice."""
    for name, units in (("row", ROWS), ("column", COLUMNS), ("box", BOXES)):
        for number, unit in enumerate(units, start=1):
            digits = [grid[cell] for cell in unit if grid[cell] != BLANK]
            for digit in digits:
                if digits.count(digit) > 1:
                    raise BadPuzzle("clash", unit=name, number=number, digit=int(digit))

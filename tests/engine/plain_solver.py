"""A slow, obvious solver that shares no code with the engine, to check it against."""

from itertools import islice


def sees(one, other):
    (row, column), (other_row, other_column) = divmod(one, 9), divmod(other, 9)
    same_box = (row // 3, column // 3) == (other_row // 3, other_column // 3)
    return one != other and (row == other_row or column == other_column or same_box)


SEEN = [[other for other in range(81) if sees(cell, other)] for cell in range(81)]


def plain_solutions(puzzle, limit=2):
    if any(puzzle[cell] == puzzle[other] != "0" for cell in range(81) for other in SEEN[cell]):
        return []
    return list(islice(completions(puzzle), limit))


def completions(grid):
    options = {
        cell: set("123456789") - {grid[other] for other in SEEN[cell]}
        for cell in range(81)
        if grid[cell] == "0"
    }
    if not options:
        yield grid
        return
    cell = min(options, key=lambda cell: len(options[cell]))
    for digit in sorted(options[cell]):
        yield from completions(grid[:cell] + digit + grid[cell + 1 :])

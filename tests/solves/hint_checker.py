"""Confirms a hint from the digits and its `rests_on` alone. It imports nothing from the engine.

It knows no technique's shape. It supposes that a step's conclusion is false, and requires that
the cells and units which the step names can then not be filled.
"""

from itertools import product

ROWS = [{9 * row + column for column in range(9)} for row in range(9)]
COLUMNS = [{9 * row + column for row in range(9)} for column in range(9)]
BOXES = [{at for at in range(81) if at // 27 * 3 + at % 9 // 3 == box} for box in range(9)]
UNITS = ROWS + COLUMNS + BOXES
PEERS = [set().union(*(unit for unit in UNITS if at in unit)) - {at} for at in range(81)]


def candidates_of(grid):
    return {
        (cell, digit)
        for cell, digit in product(range(81), range(1, 10))
        if grid[cell] == "0" and all(grid[peer] != str(digit) for peer in PEERS[cell])
    }


def confirms(grid, steps):
    """Whether each step follows from the digits and the steps before it."""
    live = candidates_of(grid)
    for step in steps:
        if not follows(step, live):
            return False
        live -= pairs(step["eliminations"])
    return True


def shown_candidates_are_true(grid, steps):
    live = candidates_of(grid)
    for step in steps:
        if any(set(one["notes"]) != digits_in(live, one["cell"]) for one in step["candidates"]):
            return False
        live -= pairs(step["eliminations"])
    return True


def pairs(listed):
    return {tuple(pair) for pair in listed}


def digits_in(live, cell):
    return {digit for digit in range(1, 10) if (cell, digit) in live}


def follows(step, live):
    placed, gone = pairs(step["placements"]), pairs(step["eliminations"])
    if not (placed or gone) or not placed | gone <= live:
        return False
    if step["technique"] == "bug_plus_one":
        return all_pair_off(live - placed)
    needs, deadly = needs_of(step, live), deadly_fillings(step)
    return not any(
        [can_meet([need - {one} for need in needs], set(), deadly) for one in placed]
        + [can_meet([{one}, *needs], set(), deadly) for one in gone]
    )


def needs_of(step, live):
    """Sets of candidates of which one must be true: a cell's digits, or a digit's places."""
    technique, pattern = step["technique"], step["pattern"]
    cells, digits, units = pattern["cells"], pattern["digits"], pattern["units"]
    in_cells = [{(cell, digit) for digit in range(1, 10)} & live for cell in cells]

    def in_units(units):
        places = [{(cell, digit) for cell in UNITS[u]} & live for u in units for digit in digits]
        return [need for need in places if need]

    if technique.startswith("naked") or technique in ("xy_wing", "xyz_wing"):
        return in_cells
    if technique.startswith("hidden"):
        return in_units(units)
    if technique in ("pointing", "claiming", "x_wing", "swordfish", "jellyfish"):
        return in_units(units[: len(units) // 2])
    if technique in ("skyscraper", "two_string_kite"):
        return in_units(units[:2])
    if technique == "empty_rectangle":
        return in_units([units[0], units[3]])
    if technique in ("w_wing", "unique_rectangle"):
        return in_cells + in_units(units)
    # A chain or a colouring may use only links that lie wholly among its own candidates.
    own = pairs(one for node in pattern["chain"] for one in node) or set(product(cells, digits))
    return [need for need in in_cells + in_units(range(27)) if need <= own]


def deadly_fillings(step):
    """The fillings of a rectangle in two boxes that could swap, and so give two solutions."""
    if step["technique"] != "unique_rectangle":
        return []
    corners, (x, y) = sorted(step["pattern"]["cells"][:4]), step["pattern"]["digits"][:2]
    for units in (ROWS, COLUMNS, BOXES):
        assert sum(1 for unit in units if unit & set(corners)) == 2
    return [set(zip(corners, order, strict=True)) for order in ((x, y, y, x), (y, x, x, y))]


def can_meet(needs, chosen, deadly):
    if any(filling <= chosen for filling in deadly):
        return False
    if not needs:
        return True
    for cell, digit in min(needs, key=len):
        rivals = {(peer, digit) for peer in PEERS[cell]} | set(product([cell], range(1, 10)))
        rest = [need - rivals for need in needs if (cell, digit) not in need]
        if can_meet(rest, chosen | {(cell, digit)}, deadly):
            return True
    return False


def all_pair_off(live):
    """Then the solutions come in pairs, so a puzzle with just one cannot be in this state."""
    counts = [len(digits_in(live, cell)) for cell in range(81)]
    counts += [sum((at, digit) in live for at in unit) for unit in UNITS for digit in range(1, 10)]
    return set(counts) <= {0, 2}

"""What each technique gives, worked out from its lesson's words and with none of the engine.

Every function takes the set of candidates, as (cell, digit), and returns a set of them.
"""

from functools import partial
from itertools import combinations, permutations, product

from tests.engine.plain_solver import SEEN, sees

DIGITS = range(1, 10)
ROWS = [{cell for cell in range(81) if cell // 9 == row} for row in range(9)]
COLUMNS = [{cell for cell in range(81) if cell % 9 == column} for column in range(9)]
BOXES = [{c for c in range(81) if c // 27 * 3 + c % 9 // 3 == box} for box in range(9)]
UNITS = ROWS + COLUMNS + BOXES


def places(live, digit, cells):
    return {cell for cell in cells if (cell, digit) in live}


def options(live, cell):
    return {digit for digit in DIGITS if (cell, digit) in live}


def seeing(live, digit, cells):
    common = set.intersection(*(set(SEEN[cell]) for cell in cells))
    return {(cell, digit) for cell in common} & live


def pairs(live, digit, units):
    return [two for unit in units if len(two := places(live, digit, unit)) == 2]


def twos(live):
    return {cell: two for cell in range(81) if len(two := options(live, cell)) == 2}


def hidden_single(live):
    found = ((places(live, digit, unit), digit) for unit, digit in product(UNITS, DIGITS))
    return {(min(cells), digit) for cells, digit in found if len(cells) == 1}


def naked_single(live):
    return {(cell, digit) for cell, digit in live if len(options(live, cell)) == 1}


def covered(live, bases, covers, size=1):
    """Pointing, claiming and fish: some units hold a digit within as many others."""
    gone = set()
    for digit in DIGITS:
        held = [cells for base in bases if 1 < len(cells := places(live, digit, base)) <= size + 2]
        for chosen in combinations(held, size):
            cells = set().union(*chosen)
            crossed = [cover for cover in covers if cover & cells]
            if len(crossed) == size:
                gone |= {(cell, digit) for cover in crossed for cell in cover - cells}
    return gone & live


def fish(live, size):
    return covered(live, ROWS, COLUMNS, size) | covered(live, COLUMNS, ROWS, size)


def naked(live, size):
    gone = set()
    for unit in UNITS:
        blanks = {cell: digits for cell in unit if (digits := options(live, cell))}
        for cells in combinations(blanks, size):
            if len(digits := set().union(*map(blanks.get, cells))) == size:
                gone |= set(product(unit - set(cells), digits))
    return gone & live


def hidden(live, size):
    gone = set()
    for unit in UNITS:
        lacking = {digit: cells for digit in DIGITS if (cells := places(live, digit, unit))}
        for digits in combinations(lacking, size):
            if len(cells := set().union(*map(lacking.get, digits))) == size:
                gone |= set(product(cells, set(DIGITS) - set(digits)))
    return gone & live


def two_links(live, ways):
    gone = set()
    for digit, (first, second, joints) in product(DIGITS, ways):
        for one, other in product(pairs(live, digit, first), pairs(live, digit, second)):
            for (tip, base), (other_tip, other_base) in product(*map(permutations, (one, other))):
                if not one & other and any({base, other_base} <= joint for joint in joints):
                    gone |= seeing(live, digit, [tip, other_tip])
    return gone


def wing(live, pivot_size):
    gone, wings = set(), twos(live)
    for pivot, (one, other) in product(range(81), combinations(wings, 2)):
        if sees(pivot, one) and sees(pivot, other) and len(z := wings[one] & wings[other]) == 1:
            x_and_y = wings[one] ^ wings[other]
            if options(live, pivot) == (x_and_y if pivot_size == 2 else x_and_y | z):
                gone |= seeing(live, min(z), [one, other, pivot][:pivot_size])
    return gone


def w_wing(live):
    gone, cells = set(), twos(live)
    for one, other in combinations(cells, 2):
        if cells[one] == cells[other] and not sees(one, other):
            for (x, y), unit in product(permutations(cells[one]), UNITS):
                spots = places(live, x, unit)
                if spots and spots <= {*SEEN[one], *SEEN[other]}:
                    gone |= seeing(live, y, [one, other])
    return gone


def empty_rectangle(live):
    gone = set()
    for digit, box, (arms, others) in product(DIGITS, BOXES, permutations((ROWS, COLUMNS))):
        inside = places(live, digit, box)
        crossing = ([line for line in lines if line & inside] for lines in (arms, others))
        for arm, other in product(*crossing):
            if inside <= arm | other and inside - arm and inside - other:
                for two in pairs(live, digit, [line for line in others if not line & box]):
                    if two & arm:
                        far = min(two - arm)
                        gone |= {(cell, digit) for cell in other - box if sees(cell, far)}
    return gone & live


def simple_colouring(live):
    gone = set()
    for digit in DIGITS:
        links = [link for two in pairs(live, digit, UNITS) for link in permutations(two)]
        for start, _ in links:
            one, other = {start}, set()
            for _ in links:
                other |= {far for near, far in links if near in one}
                one |= {far for near, far in links if near in other}
            if any(sees(*two) for two in combinations(one, 2)):
                gone |= {(cell, digit) for cell in one}
            for two in product(one, other):
                gone |= {each for each in seeing(live, digit, two) if each[0] not in one | other}
    return gone


def chain(live, *, in_cells, in_units):
    """Suppose each candidate true and follow the links: it goes if that makes it false."""
    strong = [[{(cell, d)} for d in two] for cell, two in twos(live).items() if in_cells]
    mixed = in_cells and in_units
    for digit, unit in product(DIGITS, UNITS if in_units else []):
        cells = places(live, digit, unit)
        halves = [[{cell} for cell in cells]] if len(cells) == 2 else []
        crossings = [cells & other for other in UNITS if mixed and len(unit & other) == 3]
        halves += [(a, b) for a, b in combinations(crossings, 2) if a and b and a == cells - b]
        strong += [[{(cell, digit) for cell in half} for half in two] for two in halves]
    links = {link for two in strong for link in permutations(map(frozenset, two))}

    def rivals(node):
        cell, digit = min(node)
        mates = {(cell, d) for d in DIGITS if mixed and len(node) == 1 and d != digit}
        return mates | seeing(live, digit, [cell for cell, _ in node])

    forced = {}
    for node in {true for _, true in links} | {frozenset([each]) for each in live}:
        excluded = rivals(node)
        forced[node] = excluded, {true for false, true in links if false <= excluded}
    gone = set()
    for candidate in live:
        true = list(forced[frozenset([candidate])][1])
        for node in true:
            true += forced[node][1].difference(true)
        if any(candidate in forced[node][0] for node in true):
            gone.add(candidate)
    return gone


# The two uniqueness patterns have no second version here.
PLAIN_STEPS = {
    "hidden_single": hidden_single,
    "naked_single": naked_single,
    "pointing": lambda live: covered(live, BOXES, ROWS) | covered(live, BOXES, COLUMNS),
    "claiming": partial(covered, bases=ROWS + COLUMNS, covers=BOXES),
    "naked_pair": partial(naked, size=2),
    "hidden_pair": partial(hidden, size=2),
    "naked_triple": partial(naked, size=3),
    "hidden_triple": partial(hidden, size=3),
    "naked_quad": partial(naked, size=4),
    "hidden_quad": partial(hidden, size=4),
    "x_wing": partial(fish, size=2),
    "swordfish": partial(fish, size=3),
    "jellyfish": partial(fish, size=4),
    "skyscraper": partial(two_links, ways=[(ROWS, ROWS, COLUMNS), (COLUMNS, COLUMNS, ROWS)]),
    "two_string_kite": partial(two_links, ways=[(ROWS, COLUMNS, BOXES)]),
    "empty_rectangle": empty_rectangle,
    "xy_wing": partial(wing, pivot_size=2),
    "xyz_wing": partial(wing, pivot_size=3),
    "w_wing": w_wing,
    "simple_colouring": simple_colouring,
    "x_chain": partial(chain, in_cells=False, in_units=True),
    "xy_chain": partial(chain, in_cells=True, in_units=False),
    "alternating_chain": partial(chain, in_cells=True, in_units=True),
}

"""Counts a game's solutions from its JSON alone. It shares nothing with the engine.

It is Knuth's Algorithm X. A cage chooses one set of digits, which fills the cage's slots for all
other digits, so that its cells can take only those of the set.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations, islice
from typing import Any

Choice = tuple[Any, ...]
Slot = tuple[Any, ...]


def solutions(game: Mapping[str, Any], limit: int = 2) -> list[str]:
    """`game` has `variant`, `size`, `regions`, `cages` and `puzzle`, as the API gives them."""
    fills = choices_of(game)
    return [grid_of(made) for made in islice(_search(takers_of(fills), fills, []), limit)]


def takers_of(fills: dict[Choice, list[Slot]]) -> dict[Slot, set[Choice]]:
    """A solution takes exactly one of each slot's choices."""
    takers: dict[Slot, set[Choice]] = defaultdict(set)
    for choice, slots in fills.items():
        for slot in slots:
            takers[slot].add(choice)
    return dict(takers)


def grid_of(made: list[Choice]) -> str:
    return "".join(str(choice[2]) for choice in sorted(made) if choice[0] == "cell")


def described(game: Any) -> dict[str, Any]:
    """A generated game in the shape that `solutions` takes."""
    shape = game.geometry
    return {
        "variant": shape.variant,
        "size": shape.size,
        "regions": shape.regions,
        "cages": [cage._asdict() for cage in shape.cages],
        "puzzle": game.puzzle,
    }


def wrong_steps(path: list[Any], answer: str) -> list[Any]:
    """Those that place a wrong digit or remove a right one."""
    return [
        step
        for step in path
        if any(answer[cell] != str(digit) for cell, digit in step.placements)
        or any(answer[cell] == str(digit) for cell, digit in step.eliminations)
    ]


def choices_of(game: Mapping[str, Any]) -> dict[Choice, list[Slot]]:
    size = game["size"]
    digits = range(1, size + 1)
    cage_of = {cell: at for at, cage in enumerate(game["cages"]) for cell in cage["cells"]}
    fills: dict[Choice, list[Slot]] = {}
    for cell, given in enumerate(game["puzzle"]):
        row, column = divmod(cell, size)
        groups = [("row", row), ("column", column), ("region", game["regions"][cell])]
        if game["variant"] == "diagonal":
            groups += [("diagonal", 1)] * (row == column)
            groups += [("diagonal", 2)] * (row + column == size - 1)
        if cell in cage_of:
            groups.append(("cage", cage_of[cell]))
        for digit in digits if given == "0" else [int(given)]:
            fills["cell", cell, digit] = [("cell", cell), *((*group, digit) for group in groups)]
    for at, cage in enumerate(game["cages"]):
        for chosen in combinations(digits, len(cage["cells"])):
            if sum(chosen) == cage["sum"]:
                unused = [("cage", at, digit) for digit in digits if digit not in chosen]
                fills["set", at, chosen] = [("set", at), *unused]
    return fills


def _search(
    takers: dict[Slot, set[Choice]], fills: dict[Choice, list[Slot]], made: list[Choice]
) -> Iterator[list[Choice]]:
    if not takers:
        yield made
        return
    for choice in sorted(min(takers.values(), key=len)):
        closed = [(slot, _close(slot, takers, fills)) for slot in fills[choice]]
        yield from _search(takers, fills, [*made, choice])
        for slot, rivals in reversed(closed):
            takers[slot] = rivals
            for rival in rivals:
                for other in fills[rival]:
                    takers[other].add(rival)


def _close(
    slot: Slot, takers: dict[Slot, set[Choice]], fills: dict[Choice, list[Slot]]
) -> set[Choice]:
    rivals = takers.pop(slot)
    for rival in rivals:
        for other in fills[rival]:
            if other != slot:
                takers[other].remove(rival)
    return rivals

"""The tests' independent judge, with a SAT solver for its search: killers need the speed."""

from collections.abc import Mapping
from itertools import combinations, islice
from typing import Any

from pysat.solvers import Cadical153

from tests.engine.judge import choices_of, grid_of, takers_of


def solutions(game: Mapping[str, Any], limit: int = 2) -> list[str]:
    fills = choices_of(game)
    choices = list(fills)
    numbers = {choice: number for number, choice in enumerate(choices, 1)}
    with Cadical153() as solver:
        for takers in takers_of(fills).values():
            rivals = sorted(numbers[choice] for choice in takers)
            solver.add_clause(rivals)
            for one, other in combinations(rivals, 2):
                solver.add_clause([-one, -other])
        return [
            grid_of([choices[number - 1] for number in model if number > 0])
            for model in islice(solver.enum_models(), limit)
        ]

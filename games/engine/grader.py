"""Says how hard a puzzle is for a person."""

from dataclasses import dataclass
from random import Random

from games.engine.cover import cover_of
from games.engine.effort import play_singles
from games.engine.geometry import CLASSIC, Geometry
from games.engine.killer.grading import grade_killer
from games.engine.levels import Grade, Tier, trial_grade
from games.engine.solver import solve
from games.engine.techniques import TECHNIQUES, beyond_singles, next_step
from games.engine.techniques.board import Board
from games.engine.techniques.step import Step

STEP_COSTS = {Tier.SUBSETS: 25, Tier.PATTERNS: 100, Tier.CHAINS: 400}

_RANKS = {name: rank for rank, name in enumerate(TECHNIQUES)}


@dataclass(frozen=True, slots=True)
class Outline:
    """A solving path without its singles, which is far quicker to find than the score."""

    puzzle: str
    steps: list[Step]
    # The state before each run of singles: the puzzle's own, then the one after each step.
    states: list[int]
    # None if the techniques got stuck.
    tier: Tier | None
    geometry: Geometry


def grade(puzzle: str, geometry: Geometry = CLASSIC) -> Grade:
    """The puzzle's grade, the same every time. Raises BadPuzzle unless it has one solution."""
    solve(puzzle, geometry)
    return grade_proper(puzzle, geometry)


def grade_proper(puzzle: str, geometry: Geometry) -> Grade:
    """Grade a puzzle that is already known to have exactly one solution."""
    if geometry.cages:
        return grade_killer(puzzle, geometry)
    return grade_outline(outline(puzzle, geometry=geometry))


def solving_path(puzzle: str, geometry: Geometry = CLASSIC) -> list[Step]:
    """Every step, each the easiest on offer, until the grid is full or the techniques are stuck.

    Raises BadPuzzle unless the puzzle has one solution.
    """
    solve(puzzle, geometry)
    board = Board.from_grid(puzzle, geometry=geometry)
    path = []
    while board.state and (step := next_step(board)):
        path.append(step)
        board.apply(step)
    return path


def outline(puzzle: str, highest: Tier = Tier.CHAINS, geometry: Geometry = CLASSIC) -> Outline:
    """Solve a proper puzzle without cages by the techniques up to a tier, placing singles in bulk.

    Singles run out at the same state in any order, so these are the steps of `solving_path`.
    """
    cover = cover_of(geometry)
    techniques = [each for each in beyond_singles(geometry) if each.tier <= highest]
    grid, state = puzzle, cover.load(puzzle)
    steps: list[Step] = []
    states = []
    while True:
        states.append(state)
        state, placed, _ = cover.settle(state)
        if not state:
            tier = max((TECHNIQUES[step.technique].tier for step in steps), default=Tier.SINGLES)
            return Outline(puzzle, steps, states, tier, geometry)
        board = Board(cover.fill(grid, placed), state, geometry)
        step = next_step(board, techniques)
        if step is None:
            return Outline(puzzle, steps, states, None, geometry)
        steps.append(step)
        board.apply(step)
        grid, state = board.grid, board.state


def grade_outline(path: Outline) -> Grade:
    """The cost of finding the singles, plus a price for each harder step."""
    if path.tier is None:
        cover = cover_of(path.geometry)
        stuck, _, _ = cover.settle(path.states[-1])
        return trial_grade(cover.blanks(stuck))
    random = Random(path.puzzle)
    names = [step.technique for step in path.steps]
    cost: float = sum(STEP_COSTS[TECHNIQUES[name].tier] for name in names)
    for state in path.states:
        stretch = play_singles(state, random, path.geometry)
        cost += stretch.cost
        names.append("naked_single" if stretch.needs_naked else "hidden_single")
    return Grade(round(cost), max(names, key=_RANKS.__getitem__), path.tier)

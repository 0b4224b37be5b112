"""Made-up move logs, which fill the cells in an order that logic allows, unless they are copies."""

from functools import lru_cache
from itertools import accumulate
from random import Random

from games.engine.geometry import geometry_of
from games.engine.grader import solving_path
from solves.board import COLOURS, Move
from solves.models import HeldReason
from sudokusite.demo.plays import Play

GAMES_FOR_ONE_WITH_MARKS = 3


def moves_of(play: Play, random: Random) -> list[Move]:
    path = _path(play.game.puzzle, play.game.variant, play.game.layout)
    if play.held_reason == HeldReason.ORDER:
        path = [(cell, 1) for cell, _effort in sorted(path)]
    path = path[: max(1, int(len(path) * play.progress))]
    times = list(accumulate(effort * random.lognormvariate(0, 0.7) for _, effort in path))
    moves: list[Move] = []
    uses_marks = play.id % GAMES_FOR_ONE_WITH_MARKS == 0
    for (cell, effort), time in zip(path, times, strict=True):
        digit, t = int(play.game.answer[cell]), round(play.elapsed_ms * time / times[-1])
        move: Move = {"cell": cell, "digit": digit, "t": t}
        if uses_marks and effort > 1:
            # The cell is marked halfway through the wait, and its digit tidies the marks away.
            halfway = (t + (moves[-1]["t"] if moves else 0)) // 2
            colour = 1 + cell % COLOURS
            moves.append({"cell": cell, "corner": [digit], "colour": colour, "t": halfway})
            move["corner"], move["colour"] = [], 0
        moves.append(move)
    return moves


@lru_cache(maxsize=4096)
def _path(puzzle: str, variant: str, layout: str) -> list[tuple[int, int]]:
    """Each blank with its effort, which grows with the eliminations that come before it."""
    efforts, effort = {}, 1
    for step in solving_path(puzzle, geometry_of(variant, layout)):
        for cell, _digit in step.placements:
            efforts[cell], effort = effort, 1
        if not step.placements:
            effort += 4
    # A curator's daily may need guessing.
    for cell, given in enumerate(puzzle):
        if given == "0":
            efforts.setdefault(cell, 1)
    return list(efforts.items())

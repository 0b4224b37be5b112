"""Games and positions that show one of a killer's techniques. A seed repeats each."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import cast

from games.engine.generator import PATIENCE, GeneratedGame, generate
from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.killer.grading import grade_killer
from games.engine.levels import LevelRules, level_of
from games.engine.techniques import ALL_TECHNIQUES, next_step
from games.engine.techniques.board import Board
from games.engine.techniques.cages import CageStep
from games.engine.techniques.step import Step

# With fewer blanks there is nothing to look for, and with more candidates too much.
FEWEST_BLANKS = 20
MAX_CANDIDATES = 300
MAX_COMBINATIONS = 3
# At least one game in ten serves, so this is never reached unless the techniques change.
MAX_GAMES = 300


def practice_killer(technique: str, seed: str, rules: Sequence[LevelRules]) -> GeneratedGame:
    """A killer whose hardest technique is this one. `rules` only say which level it has."""
    game = next(game for game in _games(technique, seed) if game.hardest == technique)
    level = level_of(grade_killer(game.puzzle, game.geometry), rules)
    return replace(game, seed=seed, level=level)


def drill_board(technique: str, seed: str) -> Board:
    """A new game's last, and so least crowded, position where the technique is the easiest step."""
    return next(
        board
        for game in _games(technique, f"drill:{seed}")
        for board, step in reversed(list(_positions(game)))
        if step.technique == technique and _is_plain(cast(CageStep, step))
    )


@cache
def example_board(technique: str) -> Board:
    """The position of the technique's lesson. It is shared, so no step may be applied to it."""
    find = ALL_TECHNIQUES[technique].find
    return next(
        board
        for game in _games(technique, "lesson")
        for board in _boards_to_show(technique, game)
        if (step := find(board)) and _is_a_model(cast(CageStep, step), board.geometry)
    )


def _games(technique: str, seed: str) -> Iterator[GeneratedGame]:
    level = "easy" if technique == "cage_combinations" else "medium"
    for number in range(MAX_GAMES):
        yield generate(level, f"{technique}:{seed}:{number}", None, PATIENCE, "killer")
    raise LookupError(f"None of {MAX_GAMES} killers shows {technique}.")


def _boards_to_show(technique: str, game: GeneratedGame) -> Iterator[Board]:
    if technique == "rule_of_45":
        # It is plainest before any digit is placed, where there are only cages to add up.
        return iter([Board.from_grid(game.puzzle, None, game.geometry)])
    return (board for board, _step in _positions(game))


def _positions(game: GeneratedGame) -> Iterator[tuple[Board, Step]]:
    """Those of the solving path that have no single and are not too crowded, with the next step."""
    board = Board.from_grid(game.puzzle, None, game.geometry).settled()
    while board.grid.count(BLANK) >= FEWEST_BLANKS and (step := next_step(board)):
        if sum(map(int.bit_count, board.options)) <= MAX_CANDIDATES:
            yield board.copy(), step
        board.apply(step)
        board = board.settled()


def _is_plain(step: CageStep) -> bool:
    """Whether a person works it out in half a minute."""
    if step.technique == "rule_of_45":
        return len(step.units) == 1 and 0 < len(step.combinations) <= MAX_COMBINATIONS + 1
    return len(step.cells) > 1 and len(step.combinations) <= MAX_COMBINATIONS


def _is_a_model(step: CageStep, geometry: Geometry) -> bool:
    """Whether it shows the technique in its usual form, with nothing else to explain."""
    if step.technique == "rule_of_45":
        whole_cages = tuple(geometry.cages[at].sum for at in step.cages)
        is_one_cell = bool(step.placements) and len(step.units) == 1
        return is_one_cell and step.variant == "innies" and step.terms == whole_cages
    if step.total != step.terms[0] or not step.eliminations:
        return False
    if step.technique == "cage_locked":
        return 1 < len(step.combinations) <= MAX_COMBINATIONS
    return _is_plain(step) and all(digit not in step.digits for _cell, digit in step.eliminations)

"""Finds the positions of `drill_positions.json`: `python -m games.engine.drill_search`.

It keeps the listed positions that still make good drills, and searches to fill the gaps.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

from games.engine.cover import CLASSIC_COVER
from games.engine.drills import (
    POSITION_LIST,
    easier_than,
    listed_positions,
    read_board,
    write_board,
)
from games.engine.grid import BLANK
from games.engine.levels import Tier
from games.engine.practice import random_puzzle
from games.engine.practice_search import PLANTERS, Stock, fill_stock, main, with_fish
from games.engine.techniques import TECHNIQUES, every_step, next_step
from games.engine.techniques.board import Board

WANTED = 100
# With fewer blanks there is nothing to look for.
FEWEST_BLANKS = 16
# Singles are looked for without notes, so blanks say how much there is to look through.
SINGLES_BLANKS = range(30, 49)
MAX_SINGLES = 3
MAX_CANDIDATES = 125
# These hardly occur but on open boards, so those boards may be more crowded.
NEED_ROOM = frozenset({"hidden_triple", "naked_quad", "hidden_quad", "swordfish", "jellyfish"})
MAX_CANDIDATES_WITH_ROOM = 190
# A chain of four strong links is about as much as a person follows in half a minute.
MAX_CHAIN_NODES = 8

_PLANTERS = PLANTERS | {"swordfish": partial(with_fish, size=3)}


def search(seeds: range) -> Iterator[Stock]:
    listed = listed_positions()
    found = {
        name: [line for line in listed.get(name, []) if makes_a_drill(name, read_board(line))]
        for name in TECHNIQUES
    }
    return fill_stock(found, WANTED, _finds, seeds)


def makes_a_drill(technique: str, board: Board) -> bool:
    """Whether the technique is the easiest step, and neither leaps out nor takes long to find."""
    step = TECHNIQUES[technique].find(board)
    if step is None or len(step.chain) > MAX_CHAIN_NODES:
        return False
    blanks = board.grid.count(BLANK)
    if TECHNIQUES[technique].tier == Tier.SINGLES:
        answers = {each.placements for each in every_step(technique, board)}
        fits = (
            blanks in SINGLES_BLANKS
            and len(answers) <= MAX_SINGLES
            and board.state == CLASSIC_COVER.load(board.grid)
            # A hidden single is far quicker to spot in a box than in a line.
            and all(unit in board.masks.regions for unit in step.units)
        )
    else:
        most = MAX_CANDIDATES_WITH_ROOM if technique in NEED_ROOM else MAX_CANDIDATES
        fits = blanks >= FEWEST_BLANKS and sum(map(int.bit_count, board.options)) <= most
    return fits and not any(any(every_step(each.name, board)) for each in easier_than(technique))


def _finds(short: tuple[str, ...], seed: int) -> list[tuple[str, str]]:
    """Solve one new puzzle, and take at most one position from it for each technique."""
    random = Random(f"drills:{seed}")
    puzzle = _PLANTERS.get(short[seed % len(short)], random_puzzle)(random)
    techniques = [*easier_than(short[-1]), TECHNIQUES[short[-1]]]
    wants_singles = TECHNIQUES[short[0]].tier == Tier.SINGLES
    board = Board.from_grid(puzzle)
    finds: dict[str, str] = {}
    while True:
        if not wants_singles:
            state, placed, _ = CLASSIC_COVER.settle(board.state)
            board = Board(CLASSIC_COVER.fill(board.grid, placed), state)
        if not board.state or not (step := next_step(board, techniques)):
            return list(finds.items())
        name = step.technique
        if name in short and name not in finds and makes_a_drill(name, board):
            finds[name] = write_board(board)
        board.apply(step)


if __name__ == "__main__":
    main(search, POSITION_LIST, WANTED)

"""Finds the puzzles of `practice_puzzles.json`: `python -m games.engine.practice_search`.

It keeps the listed puzzles that still need their technique, and searches to fill the gaps.
"""

import json
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache, partial
from itertools import chain
from pathlib import Path
from random import Random

from games.engine.chance import random_answer, shuffled
from games.engine.geometry import CLASSIC
from games.engine.grader import grade_proper, outline, solving_path
from games.engine.grid import BLANK, CELLS
from games.engine.parallel import parallel_map
from games.engine.practice import (
    BEGINNERS_BLANKS,
    PUZZLE_LIST,
    disguise,
    listed_puzzles,
    random_puzzle,
)
from games.engine.solver import count_solutions, solve
from games.engine.techniques import TECHNIQUES
from games.engine.techniques.board import Board

WANTED = 12
DISGUISES = 4
EASINGS = 2
LONGEST_ROUND = 1000

# For each technique, the lines of its list.
Stock = dict[str, list[str]]
# From the techniques that are short and a seed, to some of those techniques with a line each.
Finder = Callable[[tuple[str, ...], int], list[tuple[str, str]]]


def search(seeds: range) -> Iterator[Stock]:
    found = {
        name: [puzzle for puzzle in listed_puzzles().get(name, []) if _always_needs(puzzle, name)]
        for name in TECHNIQUES
    }
    for stock in fill_stock(found, WANTED, _finds, seeds):
        yield {name: sorted(stock[name], key=partial(_clutter, name)) for name in stock}


def fill_stock(stock: Stock, wanted: int, find: Finder, seeds: range) -> Iterator[Stock]:
    """Yield the stock after each round of seeds, until it is full or they run out."""
    # Rounds start small, so that little work goes into techniques that are soon full.
    size = wanted
    while True:
        yield stock
        short = tuple(name for name, lines in stock.items() if len(lines) < wanted)
        if not short or not seeds:
            return
        with closing(parallel_map(partial(find, short), seeds[:size])) as finds:
            for name, line in chain.from_iterable(finds):
                if len(stock[name]) < wanted and line not in stock[name]:
                    stock[name].append(line)
        seeds, size = seeds[size:], min(size * 2, LONGEST_ROUND)


def _finds(short: tuple[str, ...], seed: int) -> list[tuple[str, str]]:
    """Make a puzzle for one of the techniques that are short, and see which of them it serves."""
    random = Random(seed)
    aim = sorted(short)[seed % len(short)]
    if aim in BEGINNERS_BLANKS:
        finds = [(aim, random_puzzle(random, BEGINNERS_BLANKS[aim]))]
    else:
        puzzle = PLANTERS.get(aim, random_puzzle)(random)
        names = _needs(puzzle, aim).intersection(short)
        finds = [(name, _eased(puzzle, name, random)) for name in sorted(names)]
    return [(name, puzzle) for name, puzzle in finds if _always_needs(puzzle, name)]


def _needs(puzzle: str, aim: str) -> set[str]:
    """The techniques used, with "trial" for all those of a higher tier than `aim`."""
    path = outline(puzzle, TECHNIQUES[aim].tier)
    return {step.technique for step in path.steps} | ({"trial"} if path.tier is None else set())


def _eased(puzzle: str, technique: str, random: Random) -> str:
    """Add givens that keep the technique needed, in the hope that nothing harder stays so."""
    answer = solve(puzzle)
    harder = {"trial", *list(TECHNIQUES)[list(TECHNIQUES).index(technique) + 1 :]}
    for _ in range(EASINGS):
        eased, needs = puzzle, _needs(puzzle, technique)
        for cell in shuffled((cell for cell in CELLS if puzzle[cell] == BLANK), random):
            if not needs & harder:
                return eased
            tried = eased[:cell] + answer[cell] + eased[cell + 1 :]
            if technique in (still := _needs(tried, technique)):
                eased, needs = tried, still
    return puzzle


def _with_quad(random: Random) -> str:
    """The first box is empty, and its top row and left column shut out the same four digits."""
    answer = random_answer(random, CLASSIC)
    quad = {answer[cell] for cell in (10, 11, 19, 20)}
    kept = {cell for cell in CLASSIC.rows[0] + CLASSIC.columns[0] if answer[cell] in quad}
    return _blanked(answer, set(CLASSIC.region_units[0]), kept, random)


def with_fish(random: Random, size: int) -> str:
    """No 1 is given, and `size` rows are full but for the columns that hold their 1s."""
    answer = random_answer(random, CLASSIC)
    rows = shuffled(CLASSIC.rows, random)[:size]
    columns = {cell % 9 for row in rows for cell in row if answer[cell] == "1"}
    crossings = {cell for row in rows for cell in row if cell % 9 in columns}
    kept = {cell for row in rows for cell in row} - crossings
    return _blanked(answer, {cell for cell in CELLS if answer[cell] == "1"}, kept, random)


def _blanked(answer: str, first: set[int], kept: set[int], random: Random) -> str:
    puzzle = answer
    for cell in [*sorted(first), *shuffled(sorted(set(CELLS) - first - kept), random)]:
        tried = puzzle[:cell] + BLANK + puzzle[cell + 1 :]
        if count_solutions(tried) == 1:
            puzzle = tried
    return puzzle


# These are too rare to wait for, so the search starts from puzzles that favour them.
PLANTERS: dict[str, Callable[[Random], str]] = {
    "naked_quad": _with_quad,
    "hidden_quad": _with_quad,
    "jellyfish": partial(with_fish, size=4),
}


def _always_needs(puzzle: str, technique: str) -> bool:
    random = Random(puzzle)
    looks = chain([puzzle], (disguise(puzzle, random) for _ in range(DISGUISES)))
    return all(grade_proper(look, CLASSIC).hardest == technique for look in looks)


@cache
def _clutter(technique: str, puzzle: str) -> int:
    """How much there is to take in where the technique comes up. The first is the example."""
    board = Board.from_grid(puzzle)
    for step in solving_path(puzzle):
        if step.technique == technique:
            break
        board.apply(step)
    return sum(len(board.candidates(cell)) for cell in CELLS) + 20 * len(step.cells)


def main(search: Callable[[range], Iterator[Stock]], file: str, wanted: int) -> None:
    parser = ArgumentParser(description=f"Fills the gaps in {file}.")
    parser.add_argument("--first", type=int, default=0, help="the first seed (default: 0)")
    parser.add_argument("--count", type=int, default=50_000, help="how many (default: 50000)")
    options = parser.parse_args()
    for stock in search(range(options.first, options.first + options.count)):
        Path(__file__).with_name(file).write_text(json.dumps(stock, indent=1) + "\n")
        short = [f"{name} {len(lines)}" for name, lines in stock.items() if len(lines) < wanted]
        print(f"Fewer than {wanted}: {', '.join(short) or 'none'}.", flush=True)


if __name__ == "__main__":
    main(search, PUZZLE_LIST, WANTED)

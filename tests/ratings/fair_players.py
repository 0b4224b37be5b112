"""Simulated players, honest or copying, and what the fair play rules make of them."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from time import process_time

from games.engine.cover import CLASSIC_COVER
from games.engine.geometry import CLASSIC
from games.engine.grid import BLANK
from games.engine.order import single_cells
from games.engine.techniques import next_step
from games.engine.techniques.board import Board
from ratings.estimates import Curve, to_ms
from solves.fair_play import (
    LEVELS_JUDGED_BY_ORDER,
    order_decides,
    order_of_moves,
    reason_to_hold,
    speed_of,
)

SKILL_SD, GAME_SD, NOISE_SD = 0.5, 0.3, 0.35
EARLY_SHARE = 0.2
SLIP_SHARE = 0.04
# Of the positions that have no single.
GUESS_SHARE = 0.3
MAX_DIGITS_AFTER_A_WRONG_GUESS = 8
COPYING_SPEED = 4
WAYS_TO_COPY = ("by rows", "by digit", "at random")


def copied_moves(game, way, random):
    cells = [cell for cell, given in enumerate(game.puzzle) if given == BLANK]
    if way == "by digit":
        cells.sort(key=game.answer.__getitem__)
    elif way == "at random":
        random.shuffle(cells)
    return _timed([{"cell": cell, "digit": int(game.answer[cell])} for cell in cells])


def honest_moves(game, random):
    """Takes any single, slips, guesses when stuck, and writes some digits a step early."""
    board, moves = Board.from_grid(game.puzzle), []
    while board.state:
        singles = sorted(single_cells(board.state))
        if singles:
            cell = random.choice(singles)
            if random.random() < EARLY_SHARE:
                cell = _a_step_early(board, game.answer, singles, random)
        elif random.random() < GUESS_SHARE or not (step := next_step(board)):
            cell = _guess(board, game.answer, moves, random)
        else:
            cell = _work_out(board, step)
        digit = int(game.answer[cell])
        if random.random() < SLIP_SHARE:
            moves += [{"cell": cell, "digit": digit % 9 + 1}, {"cell": cell, "digit": 0}]
        moves.append({"cell": cell, "digit": digit})
        board = _with(board, cell, digit)
    return _timed(moves)


def _timed(moves):
    return [move | {"t": 1000 * index} for index, move in enumerate(moves, 1)]


def _with(board, cell, digit):
    grid = f"{board.grid[:cell]}{digit}{board.grid[cell + 1 :]}"
    return Board(grid, board.state & CLASSIC_COVER.place[cell][str(digit)])


def _a_step_early(board, answer, singles, random):
    """A cell that is no single yet, but that one of the singles would make one."""
    for first in random.sample(singles, len(singles)):
        if opened := single_cells(_with(board, first, answer[first]).state) - set(singles):
            return random.choice(sorted(opened))
    return random.choice(singles)


def _work_out(board, step):
    while step and not step.placements:
        board.apply(step)
        step = next_step(board)
    return step.placements[0][0] if step else board.grid.index(BLANK)


def _guess(board, answer, moves, random):
    """A wrong guess is followed for a while, and then undone."""
    blanks = [cell for cell, digit in enumerate(board.grid) if digit == BLANK]
    cell = min(blanks, key=lambda cell: (len(board.candidates(cell)), random.random()))
    tried = [(cell, random.choice(board.candidates(cell)))]
    if tried[0][1] != int(answer[cell]):
        for _ in range(random.randint(1, MAX_DIGITS_AFTER_A_WRONG_GUESS)):
            board = _with(board, *tried[-1])
            if not single_cells(board.state):
                break
            tried.append(next_step(board).placements[0])
        moves += [{"cell": cell, "digit": digit} for cell, digit in tried]
        moves += [{"undo": True}] * len(tried)
    return cell


@dataclass
class Outcome:
    """Counts by level for honest solves, and by level and way for copies."""

    solves: Counter = field(default_factory=Counter)
    held: Counter = field(default_factory=Counter)
    # Of each honest solve whose order had to be judged.
    cpu_seconds: list = field(default_factory=list)

    def share_held(self, *keys):
        return sum(self.held[key] for key in keys) / sum(self.solves[key] for key in keys)

    def judge(self, key, level, speed, order):
        self.solves[key] += 1
        self.held[key] += reason_to_hold(level, speed, order) is not None


def simulate(games_by_level, solves_a_game, seed):
    """No game has been played before, so the site knows only what its score predicts."""
    random, outcome = Random(f"fair play:{seed}"), Outcome()
    for level, games in games_by_level.items():
        for game in games:
            _play_honestly(game, level, solves_a_game, random, outcome)
            for way in WAYS_TO_COPY if level in LEVELS_JUDGED_BY_ORDER else ():
                order = order_of_moves(
                    game.puzzle, game.answer, copied_moves(game, way, random), CLASSIC
                )
                outcome.judge((level, way), level, COPYING_SPEED, order)
    return outcome


def _play_honestly(game, level, solves, random, outcome):
    expected = Curve().of_score(game.score)
    typical = random.gauss(expected, GAME_SD)
    for _ in range(solves):
        elapsed_ms = to_ms(typical + random.gauss(0, SKILL_SD) + random.gauss(0, NOISE_SD))
        speed, order = speed_of(elapsed_ms, to_ms(expected)), None
        if order_decides(level, speed):
            moves = honest_moves(game, random)
            started = process_time()
            order = order_of_moves(game.puzzle, game.answer, moves, CLASSIC)
            outcome.cpu_seconds.append(process_time() - started)
        outcome.judge(level, level, speed, order)

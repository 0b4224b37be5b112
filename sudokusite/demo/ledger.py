"""Stores made-up plays as the rows, and the logs of moves, that real play would have left."""

import json
from collections import defaultdict
from datetime import date, timedelta
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import Any

from games.engine.geometry import geometry_of
from games.engine.grader import solving_path
from games.engine.levels import LEVELS_OF
from games.models import Game
from leaderboards.keys import Period, keys_of, level_key
from leaderboards.models import BestTime
from solves.board import COLOURS, Board, Move
from solves.logs import pack
from solves.models import (
    OPEN,
    Attempt,
    Batch,
    Challenge,
    CompactLog,
    HeldReason,
    Race,
    Seen,
    Status,
)
from sudokusite.bulk import Table
from sudokusite.demo.people import Day
from sudokusite.demo.plays import Play

GAMES_FOR_ONE_WITH_MARKS = 3

# The fields of each model, in the order that its rows give them.
FIELDS = {
    Attempt: (
        *("id", "player_id", "game_id", "level_id", "source", "day", "daily_date", "status"),
        *("unranked_reason", "review", "held_reason", "helped", "board", "revision"),
        *("change_count", "clock_ms", "completed_ms", "started_at", "clock_at", "active_at"),
        *("finished_at", "variant", "help_ms"),
    ),
    Seen: ("player_id", "game_id", "at"),
    Batch: ("attempt_id", "revision", "key", "moves"),
    CompactLog: ("attempt_id", "keys", "moves"),
    Challenge: ("id", "attempt_id", "token", "created_at"),
    Race: ("challenge_id", "attempt_id"),
    BestTime: ("elapsed_ms", "finished_at", "solve_id", "player_id", "listed", "leaderboard"),
}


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


class Ledger:
    """Takes the days in order, and holds only the best times that can still be beaten."""

    def __init__(self, dailies: dict[tuple[date, str], Game], random: Random) -> None:
        self.random = random
        self.tables = {model: Table(model, fields) for model, fields in FIELDS.items()}
        self.daily_dates = {game.id: day for (day, _), game in dailies.items()}
        self.last_id = 0
        self.running: dict[str, dict[int, tuple[Any, ...]]] = {}
        self.keys: defaultdict[int, dict[str, list[str]]] = defaultdict(dict)

    def open_day(self, day: Day) -> None:
        self.day, self.midnight = day, day.start.replace(tzinfo=None)
        self.keys.clear()
        keys = [
            level_key(level, period, day.date, variant)
            for variant, levels in LEVELS_OF.items()
            for level in levels
            for period in Period
        ]
        running = {key: self.running.pop(key, {}) for key in keys}
        self._settle()
        self.running = running

    def add(self, play: Play, *, logged: bool) -> None:
        play.id = self.last_id = self.last_id + 1
        game, solved = play.game, play.status == Status.SOLVED
        started, ended = self._time(play.start_ms), self._time(play.start_ms + play.elapsed_ms)
        board, changes = self._log(play) if logged else (game.answer if solved else game.puzzle, 0)
        daily_date = self.daily_dates.get(game.id)
        # A moment drawn by lot falls most often in a long wait, as a real call for help does.
        help_ms = [int(play.elapsed_ms * self.random.random())] if play.helped else []
        self.tables[Attempt].add((
            play.id, play.person.id, game.id, game.level_id, play.source, str(self.day.date),
            daily_date and str(daily_date), play.status, play.unranked_reason, play.review,
            play.held_reason, play.helped, board, min(changes, 1), changes, play.elapsed_ms,
            play.elapsed_ms if solved else None, started, ended, ended,
            None if play.status in OPEN else ended, game.variant, json.dumps(help_ms),
        ))  # fmt: skip
        if play.first_go:
            self.tables[Seen].add((play.person.id, game.id, started))
        if play.counts:
            self._rank(play, ended)
        if play.challenges:
            self.tables[Challenge].add((play.id, play.id, self.random.randbytes(10).hex(), ended))
        if play.rival:
            self.tables[Race].add((play.rival.id, play.id))

    def close(self) -> None:
        self._settle()
        for table in self.tables.values():
            table.flush()

    def _time(self, ms: int) -> str:
        return str(self.midnight + timedelta(milliseconds=ms))

    def _log(self, play: Play) -> tuple[str, int]:
        moves = moves_of(play, self.random)
        if play.status in OPEN:
            self.tables[Batch].add((play.id, 1, "demo", json.dumps(moves)))
        else:
            self.tables[CompactLog].add((play.id, *pack([("demo", json.dumps(moves))])))
        solved = play.status == Status.SOLVED
        return play.game.answer if solved else str(Board(play.game.puzzle, moves)), len(moves)

    def _rank(self, play: Play, ended: str) -> None:
        player = play.person.id
        row = (play.elapsed_ms, ended, play.id, player, play.person.listed)
        for key in self._keys_of(play):
            best = self.running.get(key)
            if best is None:
                # A game's or a daily's leaderboard: a player has only one ranked go at it.
                self.tables[BestTime].add((*row, key))
            elif player not in best or row < best[player]:
                best[player] = row

    def _keys_of(self, play: Play) -> list[str]:
        game, known = play.game, self.keys[play.game.id]
        if play.source not in known:
            solve = Attempt(game=game, level_id=game.level_id, source=play.source)
            solve.variant = game.variant
            solve.day, solve.daily_date = self.day.date, self.daily_dates.get(game.id)
            known[play.source] = keys_of(solve)
        return known[play.source]

    def _settle(self) -> None:
        for key, best in self.running.items():
            for row in best.values():
                self.tables[BestTime].add((*row, key))

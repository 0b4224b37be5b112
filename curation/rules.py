"""Tries a level's new rules out before they are saved."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from time import thread_time
from typing import NamedTuple

from django.db.models import Count

from curation.changes import move_to, solves_affected
from games.drawing import Cell, grid_rows
from games.engine.errors import ImpossibleRules
from games.engine.generator import GeneratedGame, generate
from games.engine.levels import LevelRules
from games.models import LevelName
from games.regrade import misplaced
from games.stock import site_rules

# Several, so that rules which only a lucky seed meets are likely to be refused too.
SAMPLES = 3
# Processor time for them all, so a busy server refuses no more than an idle one.
SAMPLE_SECONDS = 1.5


class Trial(NamedTuple):
    samples: tuple[GeneratedGame, ...] = ()
    refusal: str = ""


class Sample(NamedTuple):
    rows: list[list[Cell]]
    blanks: int
    score: int
    hardest: str


class Move(NamedTuple):
    source: str
    target: str
    games: int
    solves: int


class Preview(NamedTuple):
    samples: list[Sample]
    moves: list[Move]

    @property
    def games(self) -> int:
        return sum(move.games for move in self.moves)

    @property
    def solves(self) -> int:
        return sum(move.solves for move in self.moves)


@lru_cache(maxsize=16)
def try_rules(edited: str, rules: tuple[LevelRules, ...]) -> Trial:
    """Generates for every level, since one level's rules can take all the puzzles of another.

    The seeds are fixed, so a save gets the verdict that its preview got. Nothing is stored.
    """
    try:
        samples = tuple(_samples(edited, rules))
        for level in rules:
            if level.name != edited:
                generate(level.name, "trial", rules)
    except ImpossibleRules as error:
        blame = "" if error.level == edited else "These rules would break another level. "
        return Trial(refusal=f"{blame}{error}")
    return Trial(samples)


def _samples(level: str, rules: Sequence[LevelRules]) -> Iterator[GeneratedGame]:
    deadline = thread_time() + SAMPLE_SECONDS
    for number in range(SAMPLES):
        if thread_time() > deadline:
            reason = "not reliably, since such puzzles are too rare; widen its scores or blanks"
            raise ImpossibleRules(level, reason)
        yield generate(level, f"trial {number}", rules)


def pending() -> Preview:
    """The moves that the saved rules still call for."""
    return Preview([], _moves(site_rules()))


def preview(edited: str, rules: tuple[LevelRules, ...]) -> Preview:
    samples = [
        Sample(
            grid_rows(game.puzzle),
            game.puzzle.count("0"),
            game.score,
            game.hardest.replace("_", " "),
        )
        for game in try_rules(edited, rules).samples
    ]
    return Preview(samples, _moves(rules))


def _moves(rules: Sequence[LevelRules]) -> list[Move]:
    moves = []
    for target, games in misplaced(rules).items():
        sources = dict(games.values_list("level").annotate(Count("pk")))
        for source in LevelName.values:
            if source in sources:
                leaving, _returning = solves_affected(move_to(target), games.filter(level=source))
                moves.append(Move(source, target, sources[source], leaving))
    return moves

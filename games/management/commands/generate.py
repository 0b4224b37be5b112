"""The `generate` command."""

import hashlib
import json
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from games import stock
from games.engine.classic import CLASSIC_LEVELS, generate_classic
from games.engine.errors import ImpossibleRules
from games.engine.formats.writers import as_line, shape_fields
from games.engine.generator import PATIENCE, GeneratedGame, generate, new_seed
from games.engine.geometry import VARIANTS
from games.engine.levels import LEVELS, LEVELS_OF, RULES_OF
from games.engine.parallel import parallel_map
from games.management.streams import print_lines

MAX_COUNT = 10_000_000
MAX_SEED_LENGTH = 64
JSON_FIELDS = ("seed", "level", "puzzle", "answer", "score")

Games = Generator[GeneratedGame, None, None]


class Command(BaseCommand):
    help = "Print new games, one a line, each with exactly one solution."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--level", required=True, help=f"{', '.join(LEVELS)}; with --classic also 0, 1 or 2"
        )
        parser.add_argument(
            "--variant", choices=VARIANTS, default="classic", help="default: classic"
        )
        parser.add_argument("--count", type=_count, default=1, help="how many games (default: 1)")
        parser.add_argument(
            "--seed",
            type=_seed,
            help="the first game's seed, from which the others follow (default: random seeds)",
        )
        parser.add_argument("--classic", action="store_true", help="use the classic generator")
        parser.add_argument(
            "--json",
            action="store_true",
            help=f"print objects with {', '.join(JSON_FIELDS)} and the shape",
        )
        parser.add_argument(
            "--save", action="store_true", help="follow the site's level rules and store the games"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        level, count, seed, save = (options[key] for key in ("level", "count", "seed", "save"))
        if options["classic"] and save:
            raise CommandError("Classic games are never stored: drop --save or --classic.")
        if options["classic"] and options["variant"] != "classic":
            raise CommandError("The classic generator makes no variants: drop --classic.")
        try:
            if options["classic"]:
                games = _classic_games(level, count, seed)
            else:
                games = _games(level, count, seed, save, options["variant"])
            describe = _as_json if options["json"] else _as_text
            with closing(games), closing(self._stored(games) if save else games) as results:
                print_lines(self.stdout, map(describe, results), count, "game")
        except ImpossibleRules as error:
            raise CommandError(str(error)) from error
        except DatabaseError as error:
            raise CommandError(
                f"--save needs a working database that `migrate` has prepared: {error}"
            ) from error

    def _stored(self, games: Iterable[GeneratedGame]) -> Games:
        new = known = 0
        try:
            for game in games:
                _, created = stock.store(game)
                new += created
                known += not created
                yield game
        finally:
            self.stderr.write(f"Games saved: {new}. Already stored: {known}.", style_func=str)


def _games(level: str, count: int, seed: str | None, save: bool, variant: str) -> Games:
    if variant != "classic" and level not in LEVELS_OF[variant]:
        levels = ", ".join(LEVELS_OF[variant])
        raise CommandError(f"The variant {variant} has no level {level!r}. It has {levels}.")
    _check_level(level, LEVELS)
    rules = stock.site_rules(variant) if save else RULES_OF[variant]
    make = partial(generate, level, rules=rules, patience=PATIENCE if save else 1, variant=variant)
    return parallel_map(make, _seeds(seed, count))


def _classic_games(level: str, count: int, seed: str | None) -> Games:
    level = {str(number): name for number, name in enumerate(CLASSIC_LEVELS)}.get(level, level)
    _check_level(level, CLASSIC_LEVELS)
    seeds: Iterable[int]
    if seed is None:
        seeds = (int(new_seed(), 16) for _ in range(count))
    elif seed.isdecimal():
        seeds = range(int(seed), int(seed) + count)
    else:
        raise CommandError(f"A classic seed is a whole number, 0 or more, not {seed!r}.")
    return parallel_map(partial(generate_classic, level), seeds)


def _seeds(first: str | None, count: int) -> Iterator[str]:
    yield first or new_seed()
    for number in range(1, count):
        # Hashed rather than counted up, so that the runs of seeds 1 and 2 share no games.
        yield hashlib.sha256(f"{first}:{number}".encode()).hexdigest()[:32] if first else new_seed()


def _check_level(level: str, levels: tuple[str, ...]) -> None:
    if level not in levels:
        raise CommandError(f"There is no level {level!r}. The levels are {', '.join(levels)}.")


def _count(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= MAX_COUNT:
        raise ArgumentTypeError(f"must be a whole number from 1 to {MAX_COUNT}, not {text!r}")
    return int(text)


def _seed(text: str) -> str:
    if not 1 <= len(text) <= MAX_SEED_LENGTH or not text.isprintable():
        raise ArgumentTypeError(f"must be 1 to {MAX_SEED_LENGTH} printable characters")
    return text


def _as_json(game: GeneratedGame) -> str:
    return json.dumps(
        {field: getattr(game, field) for field in JSON_FIELDS} | shape_fields(game.geometry)
    )


def _as_text(game: GeneratedGame) -> str:
    puzzle = as_line(game.puzzle, game.geometry)
    return f"{puzzle} # {game.level}, score {game.score}, seed {game.seed}"

"""The `demo_data` command."""

import secrets
from argparse import ArgumentParser, ArgumentTypeError
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.engine.errors import ImpossibleRules
from sudokusite.demo.fill import LOGGED_SOLVES, NotEmpty, fill
from sudokusite.demo.people import PREFIX, username

# Each option's least, most and default value, and its help.
NUMBERS = {
    "players": (1, 200_000, 200, "accounts to make; one guest is added for every 20"),
    "solves": (0, 20_000_000, 10_000, "solves in all"),
    "days": (1, 3650, 120, "days of history"),
}
MAX_SOLVES_A_PLAYER_A_DAY = 100
MAX_SOLVES_A_DAY = 500_000


class Command(BaseCommand):
    help = "Fill an empty database with synthetic players, games, solves and clubs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        for name, (least, most, default, meaning) in NUMBERS.items():
            parser.add_argument(
                f"--{name}",
                type=partial(_number, least, most),
                default=default,
                help=f"{meaning} (default: {default})",
            )
        parser.add_argument("--seed", default="1", help="another seed makes other data")

    def handle(self, *args: Any, **options: Any) -> None:
        players, solves, days = (options[name] for name in NUMBERS)
        most = days * min(players * MAX_SOLVES_A_PLAYER_A_DAY, MAX_SOLVES_A_DAY)
        if solves > most:
            raise CommandError(
                f"--players {players} and --days {days} allow at most {most:,} solves: "
                f"{MAX_SOLVES_A_PLAYER_A_DAY} a day for a player, {MAX_SOLVES_A_DAY:,} for all."
            )
        password = secrets.token_urlsafe(12)
        try:
            fill(players, solves, days, options["seed"], password)
        except NotEmpty as found:
            raise CommandError(
                f"demo_data fills only an empty database, and this one has {found}. "
                "Point SUDOKU_DATA_DIR or DATABASE_URL at a new one."
            ) from found
        except ImpossibleRules as error:
            raise CommandError(str(error)) from error
        self.stdout.write(
            f"Made synthetic data: {players:,} accounts named {PREFIX}…, and {solves:,} solves "
            f"over {days:,} days.\n"
            f"The latest {min(solves, LOGGED_SOLVES):,} solves have moves to replay.\n"
            f"Log in as {username(0)} with the password {password}"
        )


def _number(least: int, most: int, text: str) -> int:
    if not (text.isdecimal() and len(text) < 10 and least <= int(text) <= most):
        raise ArgumentTypeError(f"must be a whole number from {least} to {most}, not {text!r}")
    return int(text)

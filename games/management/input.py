"""Opens the file that a command is to read."""

import sys
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from django.core.management.base import CommandError, CommandParser

from games.engine.geometry import VARIANTS

UNREADABLE = 2


def add_variant_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--variant",
        choices=VARIANTS,
        help="for puzzles whose content does not show it, such as a diagonal's 81 digits",
    )


def open_input(name: str) -> AbstractContextManager[BinaryIO]:
    if name == "-":
        return nullcontext(sys.stdin.buffer)
    path = Path(name)
    try:
        if path.is_dir():
            raise CommandError(f"{name} is a folder, not a file.", returncode=UNREADABLE)
        return path.open("rb")
    except OSError as error:
        message = f"Cannot read {name}: {error.strerror}."
        raise CommandError(message, returncode=UNREADABLE) from error

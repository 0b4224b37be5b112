"""Opens the file that a command reads, and prints its results for a terminal or a pipe."""

import os
import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import BinaryIO

from django.core.management.base import CommandError, CommandParser, OutputWrapper
from tqdm import tqdm

from games.engine.geometry import VARIANTS

UNREADABLE = 2

CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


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


def print_lines(stdout: OutputWrapper, lines: Iterable[str], total: int | None, unit: str) -> None:
    """Show progress on standard error if that is a terminal. Stop if the reader goes away."""
    # Results that scroll past on the terminal show the progress, and would tear a bar.
    hidden = stdout.isatty() or not sys.stderr.isatty()
    try:
        with tqdm(total=total, unit=unit, disable=hidden, delay=0.3, leave=False) as progress:
            for line in lines:
                stdout.write(line)
                progress.update()
        stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())
        sys.exit(CLOSED_PIPE)

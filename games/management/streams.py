"""Opens the file that a command reads, and prints its results for a terminal or a pipe."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from io import BytesIO
from pathlib import Path
from typing import BinaryIO

from django.core.management.base import CommandError, CommandParser, OutputWrapper
from tqdm import tqdm

from games.engine.formats import Entry, read_entries, read_text
from games.engine.geometry import VARIANTS
from games.engine.photos import MAX_BYTES, BadPhoto, Reading, is_picture, read_photo

HEAD_SIZE = 16  # enough to know a picture by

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


def read_input(stream: BinaryIO, variant: str | None) -> tuple[Iterator[Entry], Reading | None]:
    """The entries of a text or a photo, and a photo's reading if it has one."""
    head = stream.read(HEAD_SIZE)
    if not is_picture(head):
        return read_entries(_Rewound(head, stream), variant), None
    try:
        reading = read_photo(head + stream.read(MAX_BYTES))
    except BadPhoto as error:
        return iter([Entry(1, None, error)]), None
    # The photo reader knows only the classic rules, by which a diagonal has many solutions.
    if reading.error and (variant, reading.error.cause) != ("diagonal", "unsure_reading"):
        return iter([Entry(1, None, reading.error)]), reading
    return read_text(reading.puzzle, variant), reading


class _Rewound(BytesIO):
    """A stream with its head put back, since a pipe cannot seek."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        super().__init__(head)
        self.rest = rest

    def read(self, size: int | None = -1, /) -> bytes:
        return super().read(size) or self.rest.read(-1 if size is None else size)


def doubts_of(reading: Reading) -> str:
    names = (f"r{cell // 9 + 1}c{cell % 9 + 1}" for cell in reading.doubtful)
    return f"Doubtful cells: {', '.join(names) or 'none'}."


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

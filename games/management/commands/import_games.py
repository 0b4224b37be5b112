"""Loads a file of puzzles into the site."""

import os
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.engine.assessment import assess_all
from games.engine.formats import Entry
from games.importing import STATUSES, Fate, ImportResult, import_batch
from games.management.streams import add_variant_option, doubts_of, open_input, read_input

BATCH = 500  # keeps each write short, so that play goes on meanwhile


class Command(BaseCommand):
    help = "Load the puzzles in a file. The exit status is 1 if any is refused."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="puzzles or a photo; - is standard input")
        parser.add_argument(
            "--status",
            choices=[status.value for status in STATUSES],
            default="published",
            help="published games may be dealt; unlisted ones are reached by link only",
        )
        add_variant_option(parser)

    def handle(self, *args: Any, file: str, status: str, **options: Any) -> None:
        counts: Counter[Fate] = Counter()
        with open_input(file) as stream, _progress(stream) as watched:
            entries, reading = read_input(watched, options["variant"])
            if reading and reading.doubtful:
                raise CommandError(
                    f"{reading.error or 'The photo is not clear enough.'} {doubts_of(reading)}\n"
                    f"Correct this reading, and import it as text: {reading.puzzle}"
                )
            for outcome in _import(entries, status):
                counts[outcome.fate] += 1
                self._report(outcome)
        summary = (
            f"Added {counts[Fate.ADDED] + counts[Fate.GUESSING]}, "
            f"duplicates {counts[Fate.DUPLICATE]}, refused {counts[Fate.REFUSED]}."
        )
        self.stdout.write(summary)
        if counts[Fate.REFUSED]:
            raise CommandError("Not every entry could be imported.")

    def _report(self, outcome: ImportResult) -> None:
        if outcome.remark:
            output = self.stderr if outcome.fate == Fate.REFUSED else self.stdout
            with tqdm.external_write_mode():
                output.write(f"Line {outcome.line}: {outcome.remark}")


def _progress(stream: BinaryIO) -> Any:
    """A bar of the bytes read, on a terminal. A pipe has no size, so there it only counts."""
    size = None
    if stream.seekable():
        start = stream.tell()
        size = stream.seek(0, os.SEEK_END) - start
        stream.seek(start)
    return tqdm.wrapattr(stream, "read", total=size, unit="B", disable=None, leave=False)


def _import(entries: Iterator[Entry], status: str) -> Iterator[ImportResult]:
    with closing(assess_all(entries)) as results:
        while batch := list(islice(results, BATCH)):
            yield from import_batch(batch, status)

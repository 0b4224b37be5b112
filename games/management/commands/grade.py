"""Solves and grades the puzzles in a file, without the database."""

import json
import os
import sys
from collections import Counter
from contextlib import AbstractContextManager, closing, nullcontext
from pathlib import Path
from typing import Any, BinaryIO

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.engine.assessment import Graded, Refused, assess_all
from games.engine.formats import read_entries
from games.engine.levels import level_of

UNREADABLE = 2
CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


class Command(BaseCommand):
    help = "Solve and grade the puzzles in a file. The exit status is 1 if any is refused."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="a file of puzzles; - is standard input")
        parser.add_argument("--json", action="store_true", help="print one JSON object an entry")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with _open(options["file"]) as stream:
                counts = self._grade(stream, as_json=options["json"])
            self.stdout.flush()
        except BrokenPipeError:
            # Python flushes standard output again as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(CLOSED_PIPE)
        if counts[Refused]:
            raise CommandError(f"{counts[Graded]} graded, {counts[Refused]} refused.")

    def _grade(self, stream: BinaryIO, *, as_json: bool) -> Counter[type]:
        counts: Counter[type] = Counter()
        # Results that scroll by on the terminal show the progress themselves.
        hidden = not self.stderr.isatty() or self.stdout.isatty()
        with closing(assess_all(read_entries(stream))) as results:
            for result in tqdm(results, unit=" puzzles", disable=hidden, leave=False):
                counts[type(result)] += 1
                self._report(result, as_json=as_json)
        return counts

    def _report(self, result: Graded | Refused, *, as_json: bool) -> None:
        if as_json:
            self.stdout.write(json.dumps(_fields(result)))
        elif isinstance(result, Graded):
            self.stdout.write(
                "{puzzle}  {level:<6}  {score:>5}  {hardest}".format_map(_fields(result))
            )
        else:
            with tqdm.external_write_mode(sys.stderr):
                self.stderr.write(f"Line {result.line}: {result.error}")


def _open(name: str) -> AbstractContextManager[BinaryIO]:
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


def _fields(result: Graded | Refused) -> dict[str, int | str]:
    if isinstance(result, Refused):
        return {"line": result.line, "error": str(result.error), "cause": result.error.cause}
    return {
        "puzzle": result.puzzle,
        "answer": result.answer,
        "level": level_of(result.grade),
        "score": result.grade.score,
        "hardest": result.grade.hardest,
    }

"""Solves and grades the puzzles in a file, without the database."""

import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from functools import partial
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.engine.assessment import Assessed, Graded, Refused, assess_with_path
from games.engine.formats.writers import as_line, shape_fields
from games.engine.geometry import Geometry
from games.engine.levels import RULES_OF, level_of
from games.engine.parallel import parallel_map
from games.engine.photos import Reading
from games.engine.techniques.step import Step
from games.learn.names import technique_name
from games.learn.words import explain
from games.management.streams import (
    add_variant_option,
    doubts_of,
    open_input,
    print_lines,
    read_input,
)


class Command(BaseCommand):
    help = "Solve and grade the puzzles in a file. The exit status is 1 if any is refused."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", help="puzzles or a photo; - is standard input")
        parser.add_argument("--json", action="store_true", help="print one JSON object an entry")
        parser.add_argument("--explain", action="store_true", help="also print the solving steps")
        add_variant_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        counts: Counter[type] = Counter()
        assess = partial(assess_with_path, explain=options["explain"])
        with open_input(options["file"]) as file:
            entries, reading = read_input(file, options["variant"])
            with closing(parallel_map(assess, entries)) as results:
                reports = self._reports(results, reading, counts, as_json=options["json"])
                print_lines(self.stdout, reports, None, " puzzles")
        if reading and (reading.doubtful or counts[Refused]) and not options["json"]:
            self.stderr.write(f"The photo was read as {reading.puzzle}. {doubts_of(reading)}")
        if counts[Refused]:
            raise CommandError(f"{counts[Graded]} graded, {counts[Refused]} refused.")

    def _reports(
        self,
        results: Iterable[Assessed],
        reading: Reading | None,
        counts: Counter[type],
        *,
        as_json: bool,
    ) -> Iterator[str]:
        for result, steps in results:
            counts[type(result)] += 1
            if as_json:
                yield _as_json(result, steps, reading)
            elif isinstance(result, Graded):
                yield _as_text(result, steps)
            else:
                with tqdm.external_write_mode(sys.stderr):
                    self.stderr.write(f"Line {result.line}: {result.error}")


def _as_json(result: Graded | Refused, steps: list[Step] | None, reading: Reading | None) -> str:
    fields = _fields(result)
    if reading:
        if isinstance(result, Refused):
            fields["reading"] = reading.puzzle
        fields["doubtful"] = reading.doubtful
    if steps is not None and isinstance(result, Graded):
        fields["steps"] = [
            asdict(step) | {"text": _in_words(step, result.geometry)} for step in steps
        ]
    return json.dumps(fields)


def _as_text(result: Graded, steps: list[Step] | None) -> str:
    fields = _fields(result) | {"puzzle": as_line(result.puzzle, result.geometry)}
    lines = ["{puzzle}  {level:<6}  {score:>5}  {hardest}".format_map(fields)]
    if steps is not None:
        lines += (
            f"{number:>4}. {technique_name(step.technique)}: {_in_words(step, result.geometry)}"
            for number, step in enumerate(steps, start=1)
        )
        if result.grade.hardest == "trial":
            lines.append("      No named technique goes further: the rest takes trial and error.")
    return "\n".join(lines)


def _in_words(step: Step, geometry: Geometry) -> str:
    explanation = explain(step, geometry)
    return f"{explanation.why} {explanation.move}"


def _fields(result: Graded | Refused) -> dict[str, object]:
    if isinstance(result, Refused):
        return {"line": result.line, "error": str(result.error), "cause": result.error.cause}
    names = {"title": result.title, "author": result.author}
    return {
        "puzzle": result.puzzle,
        "answer": result.answer,
        "level": level_of(result.grade, RULES_OF[result.geometry.variant]),
        "score": result.grade.score,
        "hardest": result.grade.hardest,
        **shape_fields(result.geometry),
        **{key: name for key, name in names.items() if name},
    }

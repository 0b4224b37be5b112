"""Grades an entry and keeps its solving path. Workers import this, so it is free of Django."""

from games.engine.assessment import Graded, Refused, assess
from games.engine.formats import Entry
from games.engine.grader import solving_path
from games.engine.techniques.step import Step

Assessed = tuple[Graded | Refused, list[Step] | None]


def assess_with_path(entry: Entry) -> Assessed:
    result = assess(entry)
    return result, solving_path(result.puzzle, result.geometry) if isinstance(
        result, Graded
    ) else None

"""Solves and grades what a file holds, for the grade command and for imports."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass

from games.engine.errors import BadPuzzle
from games.engine.formats import Entry
from games.engine.formats.errors import BadInput
from games.engine.geometry import CLASSIC, Geometry
from games.engine.grader import grade_proper, solving_path
from games.engine.levels import Grade
from games.engine.parallel import parallel_map
from games.engine.solver import solve
from games.engine.techniques.step import Step


@dataclass(frozen=True, slots=True)
class Graded:
    """A proper puzzle. Its level is left to the caller, whose rules may be the site's."""

    line: int
    puzzle: str
    answer: str
    grade: Grade
    geometry: Geometry = CLASSIC


@dataclass(frozen=True, slots=True)
class Refused:
    line: int
    error: BadPuzzle


Assessed = tuple[Graded | Refused, list[Step] | None]


def assess(entry: Entry) -> Graded | Refused:
    if entry.puzzle is None:
        return Refused(entry.line, entry.error or BadInput("missing_puzzle"))
    try:
        answer = solve(entry.puzzle, entry.geometry)
    except BadPuzzle as error:
        return Refused(entry.line, error)
    if entry.is_full:
        return Refused(entry.line, BadInput("no_blanks"))
    grade = grade_proper(entry.puzzle, entry.geometry)
    return Graded(entry.line, entry.puzzle, answer, grade, entry.geometry)


def assess_with_path(entry: Entry, *, explain: bool) -> Assessed:
    result = assess(entry)
    if explain and isinstance(result, Graded):
        return result, solving_path(result.puzzle, result.geometry)
    return result, None


def assess_all(entries: Iterable[Entry]) -> Generator[Graded | Refused, None, None]:
    """In order, and on all cores if there are many. Closing the generator stops the workers."""
    return parallel_map(assess, entries)

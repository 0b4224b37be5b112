"""Solves and grades what a file or the database holds, for the commands and for imports.

Worker processes use this, so it must not import Django.
"""

from collections.abc import Generator, Iterable
from dataclasses import dataclass, field

from games.engine.errors import BadPuzzle
from games.engine.formats import Entry
from games.engine.formats.errors import BadInput
from games.engine.geometry import CLASSIC, Geometry, geometry_of
from games.engine.grader import grade_proper, solving_path
from games.engine.killer.grading import TIER_COSTS
from games.engine.levels import Grade, Tier
from games.engine.parallel import parallel_map
from games.engine.solver import solve
from games.engine.techniques import ALL_TECHNIQUES
from games.engine.techniques.step import Step

# It comes at several tiers, by how many cells it leaves over, so the score tells which.
OF_ANY_TIER = "rule_of_45"


@dataclass(frozen=True, slots=True)
class Graded:
    """A proper puzzle. Its level is left to the caller, whose rules may be the site's."""

    line: int
    puzzle: str
    answer: str
    grade: Grade
    geometry: Geometry = CLASSIC
    title: str = field(default="", compare=False)
    author: str = field(default="", compare=False)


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
        if entry.written_rules and error.cause in ("many_solutions", "no_solution", "undecided"):
            return Refused(entry.line, BadInput("written_rule", rules=entry.written_rules))
        return Refused(entry.line, error)
    if entry.is_full:
        return Refused(entry.line, BadInput("no_blanks"))
    grade = grade_proper(entry.puzzle, entry.geometry)
    return Graded(
        entry.line, entry.puzzle, answer, grade, entry.geometry, entry.title, entry.author
    )


def assess_with_path(entry: Entry, *, explain: bool) -> Assessed:
    result = assess(entry)
    if explain and isinstance(result, Graded):
        return result, solving_path(result.puzzle, result.geometry)
    return result, None


def assess_all(entries: Iterable[Entry]) -> Generator[Graded | Refused, None, None]:
    """In order, and on all cores if there are many. Closing the generator stops the workers."""
    return parallel_map(assess, entries)


def grade_stored(game: tuple[str, str, str]) -> Grade:
    """Afresh, from a game's puzzle, variant and layout."""
    puzzle, variant, layout = game
    return grade_proper(puzzle, geometry_of(variant, layout))


def stored_grade(score: int, hardest: str) -> Grade:
    """The whole grade, from the two parts of it that a game stores."""
    if hardest == OF_ANY_TIER:
        return Grade(score, hardest, max(tier for tier in Tier if TIER_COSTS[tier] <= score))
    technique = ALL_TECHNIQUES.get(hardest)
    return Grade(score, hardest, technique.tier if technique else None)


def least_score_above(tier: Tier) -> int | None:
    """From this score up, `OF_ANY_TIER` is of a higher tier."""
    return min((TIER_COSTS[each] for each in Tier if each > tier), default=None)

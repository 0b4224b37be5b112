"""Stores the puzzles of a file, and says what became of each entry."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from django.db import connection, models, transaction
from django.utils.translation import gettext_lazy as _

from games.causes import explain
from games.engine.assessment import Graded, Refused
from games.engine.errors import BadPuzzle
from games.engine.generator import VERSION
from games.engine.levels import LevelRules, level_of
from games.models import Game
from games.stock import site_rules

STATUSES = (Game.Status.PUBLISHED, Game.Status.UNLISTED)
# Any number will do, as long as every server uses the same.
IMPORT_LOCK_ID = 0x5D0C1A
_KEYS_A_QUERY = 450  # Django keeps a query on SQLite under 1,000 values.


# What makes a game one of a kind: its puzzle, variant and layout.
Key = tuple[str, str, str]


class Fate(models.TextChoices):
    ADDED = "added", _("Added")
    GUESSING = "guessing", _("Needs guessing")
    DUPLICATE = "duplicate", _("Duplicate")
    REFUSED = "refused", _("Refused")


class ImportResult(NamedTuple):
    line: int
    fate: Fate
    game: Game | None = None
    error: BadPuzzle | None = None

    @property
    def cause(self) -> tuple[str, Mapping[str, Any]]:
        """For `games.causes.explain`. A game that was simply added has none."""
        if self.error:
            return self.error.cause, self.error.details
        if self.fate == Fate.DUPLICATE and self.game and self.game.pk:
            return "stored_already", {"game": self.game.code, "status": self.game.status}
        return {Fate.DUPLICATE: "repeated", Fate.GUESSING: "needs_guessing"}.get(self.fate, ""), {}

    @property
    def remark(self) -> str:
        """For a command's output, which words an error as the engine does."""
        return "" if self.fate == Fate.ADDED else str(self.error or explain(*self.cause))


def import_batch(results: Sequence[Graded | Refused], status: str) -> list[ImportResult]:
    """A puzzle that is stored already keeps its level and status. New ids follow the file."""
    new = _unsaved_games(results, status)
    with transaction.atomic():
        _wait_for_other_imports()
        Game.objects.bulk_create(new.values(), ignore_conflicts=True)
    return _outcomes(results, new)


def preview_batch(results: Sequence[Graded | Refused]) -> list[ImportResult]:
    """What importing would do. Nothing is stored."""
    return _outcomes(results, _unsaved_games(results, Game.Status.UNLISTED))


def _wait_for_other_imports() -> None:
    """Two files with the same puzzles in different orders would deadlock. SQLite has one writer."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [IMPORT_LOCK_ID])


def _unsaved_game(graded: Graded, rules: Sequence[LevelRules], status: str) -> Game:
    return Game(
        puzzle=graded.puzzle,
        variant=graded.geometry.variant,
        layout=graded.geometry.layout,
        answer=graded.answer,
        level_id=level_of(graded.grade, rules),
        score=graded.grade.score,
        hardest=graded.grade.hardest,
        grader_version=VERSION,
        status=status,
    )


def _unsaved_games(results: Sequence[Graded | Refused], status: str) -> dict[Key, Game]:
    graded = [result for result in results if isinstance(result, Graded)]
    variants = {result.geometry.variant for result in graded}
    rules = {variant: site_rules(variant) for variant in variants}
    return {_key(one): _unsaved_game(one, rules[one.geometry.variant], status) for one in graded}


def _key(graded: Graded) -> Key:
    return graded.puzzle, graded.geometry.variant, graded.geometry.layout


def _stored(keys: list[Key]) -> Iterator[tuple[Key, Game]]:
    """Killers without givens share a puzzle, so the layout narrows the search too."""
    for start in range(0, len(keys), _KEYS_A_QUERY):
        puzzles, variants, layouts = map(
            set, zip(*keys[start : start + _KEYS_A_QUERY], strict=True)
        )
        found = Game.objects.filter(puzzle__in=puzzles, variant__in=variants, layout__in=layouts)
        yield from (((game.puzzle, game.variant, game.layout), game) for game in found)


def _outcomes(results: Sequence[Graded | Refused], new: dict[Key, Game]) -> list[ImportResult]:
    games = new | dict(_stored(list(new)))
    # Codes are random, so a game with ours is one that no other import added first.
    fresh = {key for key, game in new.items() if games[key].code == game.code}
    outcomes = []
    for result in results:
        if isinstance(result, Refused):
            outcomes.append(ImportResult(result.line, Fate.REFUSED, error=result.error))
        else:
            key = _key(result)
            added = Fate.GUESSING if games[key].hardest == "trial" else Fate.ADDED
            fate = added if key in fresh else Fate.DUPLICATE
            outcomes.append(ImportResult(result.line, fate, games[key]))
            fresh.discard(key)
    return outcomes

"""Stores the puzzles of a file, and says what became of each entry."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection, models, transaction
from django.utils.translation import gettext_lazy as _

from games.engine.assessment import Graded, Refused
from games.engine.generator import VERSION
from games.engine.levels import LevelRules, level_of
from games.models import Game
from games.stock import site_rules

STATUSES = (Game.Status.PUBLISHED, Game.Status.UNLISTED)
# Any number will do, as long as every server uses the same.
IMPORT_LOCK_ID = 0x5D0C1A


class Fate(models.TextChoices):
    ADDED = "added", _("Added")
    GUESSING = "guessing", _("Needs guessing")
    DUPLICATE = "duplicate", _("Duplicate")
    REFUSED = "refused", _("Refused")


class Outcome(NamedTuple):
    line: int
    fate: Fate
    remark: str = ""
    game: Game | None = None


def import_batch(results: Sequence[Graded | Refused], status: str) -> list[Outcome]:
    """A puzzle that is stored already keeps its level and status. New ids follow the file."""
    new = _unsaved_games(results, status)
    with transaction.atomic():
        _wait_for_other_imports()
        Game.objects.bulk_create(new.values(), ignore_conflicts=True)
    return _outcomes(results, new)


def preview_batch(results: Sequence[Graded | Refused]) -> list[Outcome]:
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
        answer=graded.answer,
        level_id=level_of(graded.grade, rules),
        score=graded.grade.score,
        hardest=graded.grade.hardest,
        grader_version=VERSION,
        status=status,
    )


def _unsaved_games(results: Sequence[Graded | Refused], status: str) -> dict[str, Game]:
    rules = site_rules()
    graded = (result for result in results if isinstance(result, Graded))
    return {result.puzzle: _unsaved_game(result, rules, status) for result in graded}


def _outcomes(results: Sequence[Graded | Refused], new: dict[str, Game]) -> list[Outcome]:
    games = new | Game.objects.in_bulk(list(new), field_name="puzzle")
    # Codes are random, so a game with ours is one that no other import added first.
    fresh = {puzzle for puzzle, game in new.items() if games[puzzle].code == game.code}
    outcomes = []
    for result in results:
        if isinstance(result, Refused):
            outcomes.append(Outcome(result.line, Fate.REFUSED, str(result.error)))
        else:
            outcomes.append(_outcome(result.line, games[result.puzzle], result.puzzle in fresh))
            fresh.discard(result.puzzle)
    return outcomes


def _outcome(line: int, game: Game, is_new: bool) -> Outcome:
    if not is_new:
        stored = f"Already stored as game {game.code} ({game.status})."
        return Outcome(line, Fate.DUPLICATE, stored if game.pk else "Repeats an entry above.", game)
    if game.hardest == "trial":
        return Outcome(line, Fate.GUESSING, "Stored, but never dealt: it needs guessing.", game)
    return Outcome(line, Fate.ADDED, "", game)

"""A puzzle that a player brings from elsewhere."""

from itertools import islice

from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from games.engine.assessment import Refused, assess
from games.engine.formats import Entry, read_text
from games.engine.formats.errors import BadInput
from games.engine.generator import VERSION
from games.engine.levels import level_of
from games.models import Game, Variant
from games.problems import NotAPuzzle
from games.stock import site_rules

MAX_TEXT_LENGTH = 10_000


class TextTooLong(Refusal):
    code = "text_too_long"
    detail = _("The text is longer than %(limit)d characters. Paste just the puzzle.")


class SeveralPuzzles(Refusal):
    code = "several_puzzles"
    detail = _("This text holds more than one puzzle. Enter one at a time.")


class PuzzleInContest(Refusal):
    status = 409
    code = "not_available"
    detail = _("This puzzle is being played in a contest. Enter it again when that has ended.")


def read_entry(text: str, variant: str | None = None) -> Entry:
    """The text's one puzzle, which may yet have a clash or no single solution."""
    if len(text) > MAX_TEXT_LENGTH:
        raise TextTooLong(limit=MAX_TEXT_LENGTH)
    entry, *others = islice(read_text(text, variant), 2)
    if entry.puzzle and any(other.puzzle for other in others):
        raise SeveralPuzzles
    entry = next((one for one in others if one.puzzle), entry)
    if entry.puzzle is None:
        raise NotAPuzzle(entry.error or BadInput("no_puzzles"))
    return entry


def enter_puzzle(text: str, variant: str | None = None) -> Game:
    """The stored game with this puzzle. A new one is reached by its link only."""
    entry = read_entry(text, variant)
    in_play = list(Game.objects.in_contest().filter(played=True))
    # Before it is solved, or the refusal would tell whether the digits that were added are right.
    if any(_has_the_clues_of(entry, game) for game in in_play):
        raise PuzzleInContest
    graded = assess(entry)
    if isinstance(graded, Refused):
        raise NotAPuzzle(graded.error)
    # Unrelated 4×4 puzzles often share an answer, since there are only 288.
    if any(game.answer == graded.answer and game.variant != Variant.FOUR for game in in_play):
        raise PuzzleInContest
    return Game.objects.get_or_create(
        puzzle=graded.puzzle,
        variant=graded.geometry.variant,
        layout=graded.geometry.layout,
        defaults={
            "answer": graded.answer,
            "level_id": level_of(graded.grade, site_rules(graded.geometry.variant)),
            "score": graded.grade.score,
            "hardest": graded.grade.hardest,
            "grader_version": VERSION,
            "status": Game.Status.UNLISTED,
        },
    )[0]


def _has_the_clues_of(entry: Entry, game: Game) -> bool:
    same_layout = game.layout in ("", entry.geometry.layout)
    return same_layout and entry.extends(Entry(entry.line, game.puzzle))

"""A puzzle that a player brings from elsewhere, and why a text is not one."""

from itertools import islice

from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from games.causes import FILE_CAUSES, PUZZLE_CAUSES, explain
from games.engine.assessment import Graded
from games.engine.errors import BadPuzzle
from games.engine.formats import Entry, read_text
from games.engine.formats.errors import BadInput
from games.engine.generator import VERSION
from games.engine.levels import level_of
from games.models import Game
from games.stock import site_rules

MAX_TEXT_LENGTH = 16_000  # A link that holds as much as the largest real one has about 9,000.

# The commonest slip in typing a puzzle, in plainer words than an import's report has.
CLASHES = {
    "row": _("The digit %(digit)s is in row %(number)s twice."),
    "column": _("The digit %(digit)s is in column %(number)s twice."),
    "box": _("The digit %(digit)s is in box %(number)s twice."),
}


class TextTooLong(Refusal):
    code = "text_too_long"
    detail = _("The text is longer than %(limit)d characters. Paste just the puzzle.")


class SeveralPuzzles(Refusal):
    code = "several_puzzles"
    detail = _("This text holds more than one puzzle. Enter one at a time, or make a collection.")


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


def store_entered(graded: Graded) -> Game:
    """The stored game with this puzzle. A new one is reached by its link only."""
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


class NotAPuzzle(Refusal):
    """Its code is the engine's cause."""

    detail = _("The text is not a puzzle with exactly one solution.")

    @classmethod
    def codes(cls) -> list[str]:
        # The other causes of a file need more text than a player can enter.
        of_files = ["missing_puzzle", "too_deep", "broken_xml", "xml_entities"]
        return ["clash", *PUZZLE_CAUSES, *of_files]

    def __init__(self, error: BadPuzzle) -> None:
        cause = "no_puzzles" if error.cause in FILE_CAUSES else error.cause
        clash = CLASHES.get(str(error.details.get("unit")))
        super().__init__(clash % error.details if clash else explain(cause, error.details))
        self.code = error.cause

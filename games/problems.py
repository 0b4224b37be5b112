"""Says in the player's language why a text is not a puzzle."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.refusals import Refusal
from games.causes import CAUSES, CLASHES_IN_VARIANTS, WORDS
from games.engine.errors import BadPuzzle

CLASHES = {
    "row": _("The digit %(digit)s is in row %(number)s twice."),
    "column": _("The digit %(digit)s is in column %(number)s twice."),
    "box": _("The digit %(digit)s is in box %(number)s twice."),
    **CLASHES_IN_VARIANTS,
}
SENTENCES = {
    "no_solution": _("The puzzle has no solution. Check the digits against the original."),
    "many_solutions": _("The puzzle has more than one solution. Is a digit missing?"),
    "cell_count": ngettext_lazy(
        "The puzzle has %(count)s cell, not 81.", "The puzzle has %(count)s cells, not 81.", "count"
    ),
    "row_length": ngettext_lazy(
        "A row has %(count)s cell, not 9.", "A row has %(count)s cells, not 9.", "count"
    ),
    "several_digits": _("Row %(row)s has a cell with several digits."),
    "broken_saved_game": _("The saved game does not describe 81 cells."),
    "saved_game_version": _("Saved games of version %(version)s cannot be read."),
    "character": _("“%(character)s” is neither a digit nor a blank."),
    "no_blanks": _("The grid is already full."),
    "rounded_number": _("A spreadsheet turned the puzzle into a number. Save the column as text."),
    **CAUSES,
}
NUMBERED_ROW = ngettext_lazy(
    "Row %(row)s has %(count)s cell, not 9.", "Row %(row)s has %(count)s cells, not 9.", "count"
)
UNREADABLE = _("No puzzle was found. A puzzle is 81, 36 or 16 cells, or a game ID from Solo.")


class NotAPuzzle(Refusal):
    """Its code is the engine's cause."""

    def __init__(self, error: BadPuzzle) -> None:
        if error.cause == "clash":
            sentence = CLASHES[str(error.details["unit"])]
        elif error.cause == "row_length" and "row" in error.details:
            sentence = NUMBERED_ROW
        else:
            sentence = SENTENCES.get(error.cause, UNREADABLE)
        details = {
            name: WORDS[name](str(value)) if name in WORDS else value
            for name, value in error.details.items()
        }
        super().__init__(sentence, **details)
        self.code = error.cause

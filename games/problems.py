"""Says in the player's language why a text is not a puzzle."""

from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from games.causes import FILE_CAUSES, explain
from games.engine.errors import BadPuzzle

# The commonest slip in typing a puzzle, in plainer words than an import's report has.
CLASHES = {
    "row": _("The digit %(digit)s is in row %(number)s twice."),
    "column": _("The digit %(digit)s is in column %(number)s twice."),
    "box": _("The digit %(digit)s is in box %(number)s twice."),
}


class NotAPuzzle(Refusal):
    """Its code is the engine's cause."""

    def __init__(self, error: BadPuzzle) -> None:
        cause = "no_puzzles" if error.cause in FILE_CAUSES else error.cause
        clash = CLASHES.get(str(error.details.get("unit")))
        super().__init__(clash % error.details if clash else explain(cause, error.details))
        self.code = error.cause

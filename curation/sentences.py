"""The English sentences of the history, of import reports and of the engine, for translation.

Each must match its original word for word. See `core.sentences`.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop, ngettext_lazy

from core.sentences import register, translated
from games.models import Game
from games.words import level_word, status_word


def _status_as_written(status: str) -> str:
    """With a capital where it begins a sentence."""
    return str(Game.Status(status.lower()).label) if status.istitle() else status_word(status)


# The history of games, dailies and imports.
register(
    _("Generated."),
    _("Retired."),
    _("Restored."),
    _("Published."),
    _("Kept at %(old)s. A curator set the level."),
    _("Kept at %(old)s. The grader sets the level again."),
    _("Moved from %(old)s to %(level)s. A curator set the level."),
    _("Moved from %(old)s to %(level)s. The grader sets the level again."),
    _("Moved to %(level)s by the level rules."),
    _("Dismissed the suggestion to move it."),
    _("Scheduled as the %(level)s daily of %(date)s."),
    _("No longer the %(level)s daily of %(date)s. %(status)s again."),
    _("Scheduled game %(game)s."),
    _("Unscheduled game %(game)s."),
    _("Uploaded."),
    _("Started to import games as %(status)s."),
    _("Added %(added)s, duplicates %(duplicates)s, refused %(refused)s."),
    old=level_word,
    level=level_word,
    status=_status_as_written,
)

# What became of an entry in a file.
register(
    _("Already stored as game %(game)s (%(status)s)."),
    _("Repeats an entry above."),
    _("Stored, but never dealt: it needs guessing."),
    status=status_word,
)

# Why the engine refuses a puzzle or a file.
register(
    _("The puzzle has no solution."),
    _("The puzzle has more than one solution."),
    _("The puzzle has the same digit twice in row %(number)s: %(digit)s."),
    _("The puzzle has the same digit twice in column %(number)s: %(digit)s."),
    _("The puzzle has the same digit twice in box %(number)s: %(digit)s."),
    _("The puzzle has %(count)s cells, not 81."),
    _("The puzzle has the character %(character)s, which is not a digit."),
    _("No puzzle was found. A puzzle is 81, 36 or 16 cells, or a game ID from Solo."),
    _("This is a binary file, not text. Save the puzzles as text or CSV."),
    _("This is a %(kind)s file, not text. Save the puzzles as text or CSV."),
    _("A spreadsheet turned the puzzle into a number (%(number)s); save the column as text."),
    ngettext_lazy(
        "A row of the grid has %(count)s cell, not 9.",
        "A row of the grid has %(count)s cells, not 9.",
        "n",
    ),
    ngettext_lazy(
        "Row %(row)s of the grid has %(count)s cell, not 9.",
        "Row %(row)s of the grid has %(count)s cells, not 9.",
        "n",
    ),
    _("Row %(row)s has a cell of several digits, in a grid that also has blanks."),
    _("This entry has no puzzle."),
    _("The grid is already full: it is a solution, not a puzzle."),
    _("The line is longer than %(limit)s characters."),
    _("A value is longer than %(limit)s characters; the rest was not read."),
    _("The file is nested more than %(limit)s deep; the rest was not read."),
    _("The JSON breaks off here."),  # in the reports of earlier releases
    _("The JSON is longer than %(limit)s characters. Write one record a line."),
    _("The XML is broken here (%(reason)s); the rest was not read."),
    _("The saved game does not describe 81 cells."),
    _("The saved game has data version %(version)s; 1 to 5 can be read."),
    _("The XML declares entities or refers to another file, which is not allowed."),
)

# Why the engine refuses a level's rules.
register(
    _("These rules would break another level. %(refusal)s"),
    _("No puzzle meets the rules of the level %(level)s: %(reason)s."),
    _("there is no symmetry %(symmetry)s"),
    _("a puzzle has 1 to %(most)s blanks"),
    _("its symmetry needs an even number of blanks"),
    _("its lowest score is above its highest"),
    _("its lowest score is above its ceiling"),
    ngettext_lazy(
        "none of %(count)s try reached %(blanks)s blanks with one solution",
        "none of %(count)s tries reached %(blanks)s blanks with one solution",
        "n",
    ),
    ngettext_lazy(
        "the %(count)s puzzle tried belongs to another level",
        "all %(count)s puzzles tried belong to other levels",
        "n",
    ),
    _("the puzzles tried scored %(least)s to %(most)s, and none was in its range"),
    _("not reliably, since such puzzles are too rare; widen its scores or blanks"),
    level=level_word,
    refusal=translated,
    reason=translated,
)

# The names that the site gives to a daily, a guest and a deleted account in the history.
register(_("%(level)s daily of %(date)s"), level=level_word)
register(_("guest %(number)s"), _("(deleted account)"))

# Django's catalogue has no Chinese for these, so they are in the site's.
gettext_noop("Can settle reports, ban players and change names")
gettext_noop("Error:")
gettext_noop("After you’ve created a user, you’ll be able to edit more user options.")
gettext_noop(
    "Whether the user will be able to authenticate using a password or not. If disabled, they may "
    "still be able to authenticate using other backends, such as Single Sign-On or LDAP."
)

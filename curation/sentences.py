"""The English sentences of the history, of import reports and of the engine, for translation.

Each must match its original word for word. See `core.sentences`.
"""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from core.sentences import register, translated
from games.models import Game, Variant
from games.words import level_word, status_word


def _status_as_written(status: str) -> str:
    """With a capital where it begins a sentence."""
    return str(Game.Status(status.lower()).label) if status.istitle() else status_word(status)


def _variant_word(name: str) -> str:
    return str(Variant(name).label).lower() if name in Variant.values else name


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
    _("No puzzle was found. A puzzle is 81 cells, on one line or in nine rows."),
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
    _("The JSON breaks off here."),
    _("The XML is broken here (%(reason)s); the rest was not read."),
    _("The saved game does not describe 81 cells."),
    _("The saved game has data version %(version)s; 1 to 5 can be read."),
    _("The XML declares entities or refers to another file, which is not allowed."),
)

# Why it refuses a puzzle of another variant.
register(
    _("The puzzle has %(count)s cells, not %(cells)s."),
    _("The puzzle has the digit %(digit)s, but its digits are 1 to %(size)s."),
    _("The regions have %(count)s cells in all, not %(cells)s."),
    _("The grid has %(count)s regions, not %(size)s."),
    _("The region at row %(row)s, column %(column)s has %(count)s cells, not %(size)s."),
    _("The region at row %(row)s, column %(column)s is not connected."),
    _("Cage %(number)s has no cells, or has one that is not in the grid."),
    _("The cell at row %(row)s, column %(column)s is in a cage twice."),
    _("The cell at row %(row)s, column %(column)s is in no cage."),
    _("The cage at row %(row)s, column %(column)s has %(count)s cells, more than %(size)s."),
    _("The cage at row %(row)s, column %(column)s is not connected."),
    _(
        "The cage at row %(row)s, column %(column)s cannot make %(sum)s: only "
        "%(least)s to %(most)s."
    ),
    _("The sums of the cages add up to %(total)s, not %(expected)s."),
    _("With its digits, the cage at row %(row)s, column %(column)s cannot make %(sum)s."),
    _("A long search could not decide whether the puzzle has exactly one solution."),
    _("Row %(row)s of the grid has %(count)s cells, not %(size)s."),
    _("A jigsaw needs its regions. Give it as a Solo game ID or as JSON."),
    _("A killer needs its cages. Give it as a Solo game ID or as JSON."),
    _("Cage %(number)s needs a sum, and a list of cells from 0 to 80."),
    _("This is a random seed of Solo. Give the game ID, which has a colon, instead."),
    _(
        "Solo's %(kind)s has boxes of %(high)sx%(wide)s. Only boxes of 2x2, "
        "2x3 and 3x3 can be read."
    ),
    _("Solo's %(kind)s is a %(first)s %(second)s. Only one of the two at a time can be read."),
    _("Solo's %(kind)s is a %(variant)s of size %(size)s. Only size 9 can be read."),
    _("The givens in the game ID do not describe %(cells)s cells."),
    _("The regions in the game ID are missing or broken."),
    _("The cages in the game ID are missing or broken."),
    _("The game ID does not give one sum for each cage."),
    _("The game ID has a z among its walls, which Solo itself reads in two ways."),
    _("The region at row %(row)s, column %(column)s has the same digit twice: %(digit)s."),
    _("The box at row %(row)s, column %(column)s has the same digit twice: %(digit)s."),
    _("The cage at row %(row)s, column %(column)s has the same digit twice: %(digit)s."),
    _("The diagonal at row %(row)s, column %(column)s has the same digit twice: %(digit)s."),
    first=_variant_word,
    second=_variant_word,
    variant=_variant_word,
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

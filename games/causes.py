"""Why the engine refuses a puzzle, a file or a level's rules, in the reader's language.

Import reports store these causes and their details, so none may be renamed or dropped.
"""

import re
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from games.engine.formats.rule_names import RULE_NAMES
from games.models import Variant
from games.words import in_words

PUZZLE_CAUSES = {
    "no_puzzles": _("No puzzle was found. A puzzle has 81, 36 or 16 cells."),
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
    "small_cell_count": _("The puzzle has %(count)s cells, not %(cells)s."),
    "small_row": _("Row %(row)s of the grid has %(count)s cells, not %(size)s."),
    "digit_too_large": _("The puzzle has the digit %(digit)s, but its digits are 1 to %(size)s."),
    "missing_regions": _("A jigsaw needs its regions. Give it as a Solo game ID or as JSON."),
    "region_cells": _("The regions have %(count)s cells in all, not %(cells)s."),
    "region_count": _("The grid has %(count)s regions, not %(size)s."),
    "region_size": _(
        "The region at row %(row)s, column %(column)s has %(count)s cells, not %(size)s."
    ),
    "region_split": _("The region at row %(row)s, column %(column)s is not connected."),
    "missing_cages": _("A killer needs its cages. Give it as a Solo game ID or as JSON."),
    "broken_cages": _("Cage %(number)s needs a sum, and a list of cells from 0 to 80."),
    "broken_json": _("The JSON is broken here, so none of it was read."),
    "other_rule": _("The puzzle has a rule that this site does not have: %(rule)s."),
    "unknown_form": _("This looks like a puzzle, but it is written in a way that cannot be read."),
    "cage_cell": _("Cage %(number)s has no cells, or has one that is not in the grid."),
    "cage_overlap": _("The cell at row %(row)s, column %(column)s is in a cage twice."),
    "cage_gap": _("The cell at row %(row)s, column %(column)s is in no cage."),
    "cage_size": _(
        "The cage at row %(row)s, column %(column)s has %(count)s cells, more than %(size)s."
    ),
    "cage_split": _("The cage at row %(row)s, column %(column)s is not connected."),
    "cage_sum": _(
        "The cage at row %(row)s, column %(column)s cannot make %(sum)s: "
        "only %(least)s to %(most)s."
    ),
    "cage_total": _("The sums of the cages add up to %(total)s, not %(expected)s."),
    "cage_givens": _(
        "With its digits, the cage at row %(row)s, column %(column)s cannot make %(sum)s."
    ),
    "undecided": _("A long search could not decide whether the puzzle has exactly one solution."),
    "other_size": _("The puzzle is %(size)s×%(size)s. Only 4×4, 6×6 and 9×9 can be read."),
    "written_rule": _(
        "The puzzle does not have exactly one solution. "
        "It may need a rule that is only in its text: “%(rules)s”"
    ),
    "broken_link": _("The link is cut short or damaged. Copy the whole of it again."),
    "link_too_long": _(
        "The link unpacks to more than %(limit)s characters, too many for a puzzle."
    ),
    "short_link": _(
        "This is a short link, which holds no puzzle, and links are never opened here. "
        "Use the long link that holds the whole puzzle."
    ),
    "sudokupad_form": _(
        "This link is in SudokuPad's own form, which cannot be read. "
        "Use the puzzle's f-puzzles link, if it has one."
    ),
    "cage_sums": _("A cage has no sum, or more than one."),
    "other_game": _(
        "This is a saved game of %(game)s. Only those of Solo, the Sudoku, can be read."
    ),
    "solo_seed": _("This is a random seed of Solo. Give the game ID, which has a colon, instead."),
    "solo_boxes": _(
        "Solo's %(kind)s has boxes of %(high)sx%(wide)s. "
        "Only boxes of 2x2, 2x3 and 3x3 can be read."
    ),
    "solo_mixed": _(
        "Solo's %(kind)s is a %(first)s %(second)s. Only one of the two at a time can be read."
    ),
    "solo_size": _("Solo's %(kind)s is a %(variant)s of size %(size)s. Only size 9 can be read."),
    "solo_givens": _("The givens in the game ID do not describe %(cells)s cells."),
    "solo_regions": _("The regions in the game ID are missing or broken."),
    "solo_cages": _("The cages in the game ID are missing or broken."),
    "solo_sums": _("The game ID does not give one sum for each cage."),
    "solo_z": _("The game ID has a z among its walls, which Solo itself reads in two ways."),
}
# A player, who enters one puzzle, is told of these only that none was found.
FILE_CAUSES = {
    "binary_file": _("This is a %(kind)s file, not text. Save the puzzles as text or CSV."),
    "missing_puzzle": _("This entry has no puzzle."),
    "line_too_long": _("The line is longer than %(limit)s characters."),
    "value_too_long": _("A value is longer than %(limit)s characters; the rest was not read."),
    "too_deep": _("The file is nested more than %(limit)s deep; the rest was not read."),
    "json_breaks_off": _("The JSON breaks off here."),  # in the reports of earlier releases
    "json_too_long": _("The JSON is longer than %(limit)s characters. Write one record a line."),
    "broken_xml": _("The XML is broken here (%(reason)s); the rest was not read."),
    "xml_entities": _("The XML declares entities or refers to another file, which is not allowed."),
    "stored_already": _("Already stored as game %(game)s (%(status)s)."),
    "repeated": _("Repeats an entry above."),
    "needs_guessing": _("Stored, but never dealt: it needs guessing."),
}
RULES_CAUSES = {
    "unknown_symmetry": _("there is no symmetry %(symmetry)s"),
    "blanks_range": _("a puzzle has 1 to %(most)s blanks"),
    "odd_blanks": _("its symmetry needs an even number of blanks"),
    "above_highest": _("its lowest score is above its highest"),
    "above_ceiling": _("its lowest score is above its ceiling"),
    "no_draft": ngettext_lazy(
        "none of %(count)s try reached a puzzle with one solution",
        "none of %(count)s tries reached a puzzle with one solution",
        "count",
    ),
    "blanks_missed": ngettext_lazy(
        "none of %(count)s try reached %(blanks)s blanks with one solution",
        "none of %(count)s tries reached %(blanks)s blanks with one solution",
        "count",
    ),
    "other_levels": ngettext_lazy(
        "the %(count)s puzzle tried belongs to another level",
        "all %(count)s puzzles tried belong to other levels",
        "count",
    ),
    "scores_missed": _("the puzzles tried scored %(least)s to %(most)s, and none was in its range"),
    "too_rare": _("not reliably, since such puzzles are too rare; widen its scores or blanks"),
}
_CAUSES = PUZZLE_CAUSES | FILE_CAUSES | RULES_CAUSES
_CLASHES = {
    "row": _("The puzzle has the same digit twice in row %(number)s: %(digit)s."),
    "column": _("The puzzle has the same digit twice in column %(number)s: %(digit)s."),
    "box": _("The puzzle has the same digit twice in box %(number)s: %(digit)s."),
    "diagonal": _("The puzzle has the same digit twice in diagonal %(number)s: %(digit)s."),
    "region": _(
        "The region at row %(row)s, column %(column)s has the same digit twice: %(digit)s."
    ),
    "cage": _("The cage at row %(row)s, column %(column)s has the same digit twice: %(digit)s."),
}
_NUMBERED_ROW = ngettext_lazy(
    "Row %(row)s has %(count)s cell, not 9.", "Row %(row)s has %(count)s cells, not 9.", "count"
)
_BINARY = _("This is a binary file, not text. Save the puzzles as text or CSV.")


def explain(cause: str, details: Mapping[str, Any]) -> str:
    if cause == "clash":
        sentence = _CLASHES[details["unit"]]
    elif cause == "row_length" and "row" in details:
        sentence = _NUMBERED_ROW
    elif cause == "binary_file" and details["kind"] == "binary":
        sentence = _BINARY
    else:
        sentence = _CAUSES.get(cause, _CAUSES["no_puzzles"])
    values = in_words(details)
    for name in values.keys() & {"first", "second", "variant"}:
        values[name] = _rule_in_words(values[name])
    if cause == "other_rule":
        values["rule"] = "".join(map(_rule_in_words, re.split(r"(, | \+ )", str(values["rule"]))))
    if not values.get("character", "").isprintable():
        values["character"] = repr(values["character"]).strip("'")
    return sentence % values


def _rule_in_words(name: str) -> str:
    """A name that came with the puzzle stays as it is."""
    if name in Variant.values:
        return Variant(name).label.lower()
    return gettext(name) if name in RULE_NAMES.values() else name

"""Why a variant's puzzle is refused, for translation.

Each sentence matches the engine's word for word, so that an import's report can be translated too.
"""

from django.utils.translation import gettext_lazy as _

from games.models import Variant

CAUSES = {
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
    "other_rule": _("The puzzle has a rule that cannot be read: %(rule)s."),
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
CLASHES_IN_VARIANTS = {
    "diagonal": _("The puzzle has the same digit twice in diagonal %(number)s: %(digit)s."),
    "region": _(
        "The region at row %(row)s, column %(column)s has the same digit twice: %(digit)s."
    ),
    "cage": _("The cage at row %(row)s, column %(column)s has the same digit twice: %(digit)s."),
}


def _variant_word(name: str) -> str:
    return str(Variant(name).label).lower() if name in Variant.values else name


# The details that are words, and so are translated too.
WORDS = dict.fromkeys(("first", "second", "variant"), _variant_word)

"""What the learn pages teach about each technique."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise


class Lesson(NamedTuple):
    name: "StrPromise"
    summary: "StrPromise"
    idea: "StrPromise"
    spotting: "StrPromise"


LESSONS = {
    "hidden_single": Lesson(
        _("Hidden single"),
        _("Find a digit that fits only one cell of a row, column or box."),
        _(
            "Every row, column and box needs each digit once. If a digit fits in only one of its "
            "cells, it must go there. Hints call this “Only one place”."
        ),
        _(
            "Pick a digit that is on the board several times, and a box that still needs it. Skip "
            "each cell whose row or column has that digit already. Is just one empty cell left?"
        ),
    ),
    "naked_single": Lesson(
        _("Naked single"),
        _("Find a cell where only one digit fits."),
        _(
            "A cell cannot repeat a digit from its row, column or box. If eight digits are "
            "blocked, the ninth must go there. Hints call this “Only one digit”."
        ),
        _(
            "Pick an empty cell with many digits around it. Count from 1 to 9, skipping each digit "
            "that is in its row, column or box. Is just one left?"
        ),
    ),
    "pointing": Lesson(
        _("Pointing"),
        _("Find a box where a digit’s places are all in one row or column."),
        _(
            "Say that in one box, a digit can only go in cells of the same row. One of them will "
            "have it, so the rest of that row cannot. It works for columns too."
        ),
        _(
            "When a digit has two or three places in a box, see whether they line up. Then follow "
            "that row or column out of the box."
        ),
    ),
    "claiming": Lesson(
        _("Claiming"),
        _("Find a row or column where a digit’s places are all in one box."),
        _(
            "Say that in one row, a digit can only go in cells of the same box. One of them will "
            "have it, so the rest of that box cannot. It works for columns too."
        ),
        _(
            "Go along a row or column, one digit at a time. Are all the places for that digit in "
            "the same box?"
        ),
    ),
    "naked_pair": Lesson(
        _("Naked pair"),
        _("Find two cells that can only be the same two digits."),
        _(
            "Say that two cells in a row, column or box can only be 3 or 7. One will be 3 and the "
            "other 7, so no other cell there can be either."
        ),
        _(
            "Note what each empty cell can be. Look for two cells with the same two notes and no "
            "others."
        ),
    ),
    "hidden_pair": Lesson(
        _("Hidden pair"),
        _("Find two digits that fit only the same two cells."),
        _(
            "Say that in a row, column or box, 3 and 7 fit only the same two cells. They need both "
            "cells, so no other digit can go in them."
        ),
        _(
            "In a row, column or box, find the digits that have just two places. Do two of them "
            "have the same places?"
        ),
    ),
    "naked_triple": Lesson(
        _("Naked triple"),
        _("Find three cells with only three digits to share."),
        _(
            "Say that three cells in a row, column or box can only be 1, 2 or 3. They will use up "
            "all three, so no other cell there can have those digits."
        ),
        _(
            "Compare the cells that have two or three digits left. None needs all three: “1 or 2”, "
            "“2 or 3” and “1 or 3” work too."
        ),
    ),
    "hidden_triple": Lesson(
        _("Hidden triple"),
        _("Find three digits that fit only the same three cells."),
        _(
            "Say that in a row, column or box, 1, 2 and 3 fit only the same three cells. They need "
            "all three cells, so no other digit can go in them."
        ),
        _(
            "In a row, column or box with many empty cells, list the digits that have two or three "
            "places. Look for three that keep to the same three cells."
        ),
    ),
    "naked_quad": Lesson(
        _("Naked quad"),
        _("Find four cells with only four digits to share."),
        _(
            "Say that four cells in a row, column or box can only be 1, 2, 3 or 4. They will use "
            "up all four, so no other cell there can have those digits."
        ),
        _(
            "In a row, column or box that is almost empty, skip the cells with five or more digits "
            "left. Try the rest four at a time."
        ),
    ),
    "hidden_quad": Lesson(
        _("Hidden quad"),
        _("Find four digits that fit only the same four cells."),
        _(
            "Say that in a row, column or box, 1, 2, 3 and 4 fit only the same four cells. They "
            "need all four cells, so no other digit can go in them."
        ),
        _(
            "Try a row, column or box with no digits yet. Look for four digits that are all "
            "blocked from the same five cells."
        ),
    ),
    "x_wing": Lesson(
        _("X-Wing"),
        _("Find two rows where a digit fits only the same two columns, or the other way round."),
        _(
            "Say that in two rows, a digit fits only the same two columns. One row will put it in "
            "the first column, and the other row in the second. So it can go nowhere else in those "
            "columns. It works with rows and columns swapped too."
        ),
        _(
            "Pick a digit, and find the rows or columns where it has just two places. Look for "
            "four places that make a rectangle."
        ),
    ),
    "swordfish": Lesson(
        _("Swordfish"),
        _(
            "Find three rows where a digit fits only the same three columns, or the other way "
            "round."
        ),
        _(
            "Say that in three rows, a digit fits only the same three columns. Each row will put "
            "it in a different one, so it can go nowhere else in those columns. It works with rows "
            "and columns swapped too."
        ),
        _(
            "Pick a digit, and find the rows where it has two or three places. Look for three that "
            "keep to the same three columns. A row need not use all three."
        ),
    ),
    "jellyfish": Lesson(
        _("Jellyfish"),
        _("Find four rows where a digit fits only the same four columns, or the other way round."),
        _(
            "Say that in four rows, a digit fits only the same four columns. Each row will put it "
            "in a different one, so it can go nowhere else in those columns. It works with rows "
            "and columns swapped too."
        ),
        _(
            "Pick a digit that is on the board once at most. Find the rows where it has two to "
            "four places, and look for four that keep to the same four columns."
        ),
    ),
    "skyscraper": Lesson(
        _("Skyscraper"),
        _("Find two rows or columns with two places each for a digit, lined up at one end."),
        _(
            "Picture two columns as towers. In each, a digit fits only the foot or the top. The "
            "feet are in the same row, so they cannot both have it, and at least one top must. "
            "Cross it out of any cell that shares a row, column or box with each top. Towers can "
            "lie on their side too."
        ),
        _(
            "Pick a digit, and find the rows or columns where it has just two places. Look for "
            "four places that would make a rectangle if one were moved."
        ),
    ),
    "two_string_kite": Lesson(
        _("2-String Kite"),
        _("Find a row and a column with two places each for a digit, meeting in a box."),
        _(
            "A digit has just two places in a row, and two in a column: these are the kite’s "
            "strings. One end of each is in the same box. Those two cannot both have the digit, so "
            "at least one far end must. Cross it out of the cell that is in line with both far "
            "ends."
        ),
        _(
            "Pick a digit, and find a row and a column where it has just two places. Is one end of "
            "each in the same box?"
        ),
    ),
    "empty_rectangle": Lesson(
        _("Empty Rectangle"),
        _("Find a box where a digit’s places make an L, a T or a cross."),
        _(
            "In one box, a digit fits only one row and one column. Follow that row to another "
            "column, where the digit has just two places: this near one and a far one. If it takes "
            "the near one, the box must have it in the box’s column. If not, it takes the far one. "
            "So cross it out where the far one’s row meets the box’s column."
        ),
        _(
            "Look for a box where a digit’s places make an L, a T or a cross. Follow each arm out "
            "to a row or column where the digit has just two places."
        ),
    ),
    "xy_wing": Lesson(
        _("XY-Wing"),
        _("Find three cells like “1 or 2”, “1 or 3” and “2 or 3”."),
        _(
            "Say that a cell is 1 or 2. In its row, column or box are two wings: a cell that is 1 "
            "or 3, and a cell that is 2 or 3. Whichever digit it takes, one wing becomes 3. So "
            "cross out 3 in any cell that shares a row, column or box with each wing."
        ),
        _(
            "Start from a cell with two digits left. Look along its row, column and box for two "
            "more such cells, one for each of its digits."
        ),
    ),
    "xyz_wing": Lesson(
        _("XYZ-Wing"),
        _("Find three cells like “1, 2 or 3”, “1 or 3” and “2 or 3”."),
        _(
            "Say that a cell is 1, 2 or 3. In its row, column or box are two wings: a cell that is "
            "1 or 3, and a cell that is 2 or 3. Whichever digit it takes, one of the three cells "
            "is 3. So cross out 3 in any cell that shares a row, column or box with each of them."
        ),
        _(
            "Start from a cell with three digits left. Look for one wing in its box, and the other "
            "along its row or column."
        ),
    ),
    "w_wing": Lesson(
        _("W-Wing"),
        _("Find two cells, far apart, that can only be the same two digits."),
        _(
            "Say that two cells are twins: each is 1 or 2. If making both 1 would leave some row, "
            "column or box with no room for its 1, then at least one twin is 2. So cross out 2 in "
            "any cell that shares a row, column or box with each twin."
        ),
        _(
            "Find twins that share no row, column or box. Then look for a row, column or box where "
            "one of their digits has just two places, one blocked by each twin."
        ),
    ),
    "unique_rectangle": Lesson(
        _("Unique rectangle"),
        _("Find four corners that could all be the same two digits."),
        _(
            "Take four empty cells in two rows, two columns and two boxes. If they were all 1 or "
            "2, you could swap the 1s and 2s and get a second solution. Every puzzle here has just "
            "one, so cross out any digit that would lead to this."
        ),
        _(
            "Find two cells in a row or column that can only be the same two digits. Look across "
            "for two more cells where both digits fit, to finish the rectangle."
        ),
    ),
    "bug_plus_one": Lesson(
        _("BUG+1"),
        _("Find the only cell with three digits left, when all the rest have two."),
        _(
            "Suppose that every empty cell had two digits left, and each of those had two places "
            "in its row, column and box. Such a puzzle never has exactly one solution: solvers "
            "call it a BUG. If one extra digit in one cell is all that prevents this, that digit "
            "must be right."
        ),
        _(
            "Near the end, look for the only cell with three digits left. It takes the one that "
            "has three places in its row, in its column and in its box."
        ),
    ),
    "simple_colouring": Lesson(
        _("Simple colouring"),
        _("Find pairs of places for one digit, and sort them into two groups."),
        _(
            "Where a digit has just two places in a row, column or box, exactly one is right. Give "
            "them different colours, and do the same for each pair that joins on. The digit goes "
            "in every cell of one colour, and in none of the other. A colour that clashes with "
            "itself is wrong, and so is any other place that clashes with both colours."
        ),
        _(
            "Pick a digit that has just two places in many rows, columns and boxes. Colour one "
            "pair, then every pair that joins on to it."
        ),
    ),
    "x_chain": Lesson(
        _("X-chain"),
        _("Follow one digit around the grid: if not here, then there."),
        _(
            "Suppose that a digit is not in one cell. That may force it into a second cell, which "
            "keeps it out of a third, which forces it into a fourth. Then the first cell or the "
            "last must have it. So cross it out of any cell that shares a row, column or box with "
            "each end."
        ),
        _(
            "Mark each row, column and box where a digit has just two places. Join these pairs "
            "wherever their ends share a row, column or box."
        ),
    ),
    "xy_chain": Lesson(
        _("XY-chain"),
        _("Follow cells with two digits left, where each one decides the next."),
        _(
            "Say that a cell is 1 or 2, and suppose that it is not 1. Then it is 2, which may "
            "decide another cell, and that one another. If this ends in a cell that is 1, the "
            "first cell or the last must be 1. So cross out 1 in any cell that shares a row, "
            "column or box with each end."
        ),
        _(
            "Pick a cell with two digits left, and suppose that one is wrong. Follow the cells "
            "that this decides, until one becomes that same digit."
        ),
    ),
    "alternating_chain": Lesson(
        _("Alternating inference chain"),
        _("Suppose that a digit is wrong, and follow what must happen next."),
        _(
            "Suppose that one cell is not 9, and follow what must happen next. Perhaps another "
            "cell must then be 3. So at least one of these is true: the first cell is 9, or the "
            "other is 3. Cross out any digit that would spoil both."
        ),
        _(
            "Use cells with two digits left, and digits with two places in a row, column or box. "
            "In each, if one is wrong, the other is right."
        ),
    ),
    "cage_combinations": Lesson(
        _("Cage combinations"),
        _("Find a cage whose sum can be made in only a few ways."),
        _(
            "A cage’s digits are all different, and add up to the number in its corner. Often "
            "there are few ways to do that: two cells make 4 only as 1+3. Cross out any digit that "
            "none of the ways can use."
        ),
        _(
            "Start with small cages whose sum is very low or very high, such as 3, 4, 16 or 17 in "
            "two cells. Look again whenever you learn something about one of their cells."
        ),
    ),
    "rule_of_45": Lesson(
        _("Rule of 45"),
        _("Add up the cages in a row, column or box, and compare with 45."),
        _(
            "The digits 1 to 9 add up to 45, so every row, column and box does. If the cages "
            "inside a box make 39 and one cell is left over, that cell is 6. If the cages that "
            "cover a box make 49 and one cell sticks out, that cell is 4."
        ),
        _(
            "Look for a row, column or box that its cages nearly fill, so that only a cell or two "
            "are left over. Two rows together make 90, and three make 135."
        ),
    ),
    "cage_locked": Lesson(
        _("Locked in a cage"),
        _("Find a digit that a cage needs, however its sum is made."),
        _(
            "If every way to make a cage’s sum uses the same digit, that digit must be in the "
            "cage. If it has just one place there, it goes in. If it has several, cross it out of "
            "any cell outside that clashes with them all."
        ),
        _(
            "List the ways to make a cage’s sum, and look for a digit that they share. Three cells "
            "make 8 as 1+2+5 or 1+3+4, so they always hold a 1."
        ),
    ),
}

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
        _("A digit has only one place left."),
        _(
            "Every row, column and box needs each digit once. If a digit fits in only one of its "
            "cells, it goes there, whatever else that cell could take."
        ),
        _(
            "Pick a digit that is on the board several times. Follow its rows and columns into a "
            "box that lacks it, and see whether just one empty cell escapes them."
        ),
    ),
    "naked_single": Lesson(
        _("Naked single"),
        _("A cell has only one digit left."),
        _("If eight digits are ruled out of a cell, the ninth must go there."),
        _(
            "Try cells where a crowded row, column and box meet. Count from 1 to 9, skipping each "
            "digit that the cell sees."
        ),
    ),
    "pointing": Lesson(
        _("Pointing"),
        _("A box keeps a digit on one line."),
        _(
            "If a digit’s places in a box all lie on one row or column, that line gets the digit "
            "inside the box. It can go nowhere else on the line."
        ),
        _(
            "When a digit has two or three places in a box, see whether they line up. Then follow "
            "the line out of the box."
        ),
    ),
    "claiming": Lesson(
        _("Claiming"),
        _("A line keeps a digit in one box."),
        _(
            "If a digit’s places in a row or column all lie in one box, that box gets the digit "
            "on the line. It can go nowhere else in the box."
        ),
        _("Go along a line, one digit at a time, and see whether its places share a box."),
    ),
    "naked_pair": Lesson(
        _("Naked pair"),
        _("Two cells have the same two candidates."),
        _(
            "If two cells of a row, column or box have the same two candidates and no others, "
            "they take one each. No other cell there can have either digit."
        ),
        _("Look for twins among the cells that have just two candidates."),
    ),
    "hidden_pair": Lesson(
        _("Hidden pair"),
        _("Two digits have the same two places."),
        _(
            "If two digits fit only in the same two cells of a row, column or box, they fill "
            "those cells. The cells’ other candidates can go."
        ),
        _("Note each digit that has just two places in a box or line. Watch for two that match."),
    ),
    "naked_triple": Lesson(
        _("Naked triple"),
        _("Three cells share three candidates."),
        _(
            "If three cells of a row, column or box have only three candidates between them, they "
            "use up all three. No other cell there can have those digits."
        ),
        _(
            "Compare the cells with two or three candidates. None needs to have all three: 12, 23 "
            "and 13 make a triple too."
        ),
    ),
    "hidden_triple": Lesson(
        _("Hidden triple"),
        _("Three digits share three places."),
        _(
            "If three digits fit only in the same three cells of a row, column or box, they fill "
            "those cells. The cells’ other candidates can go."
        ),
        _(
            "In a box or line with many empty cells, list the digits that have two or three "
            "places. Look for three that keep to the same three cells."
        ),
    ),
    "naked_quad": Lesson(
        _("Naked quad"),
        _("Four cells share four candidates."),
        _(
            "If four cells of a row, column or box have only four candidates between them, they "
            "use up all four. No other cell there can have those digits."
        ),
        _(
            "In a box or line that is almost empty, set aside the cells with five or more "
            "candidates. Try the rest four at a time."
        ),
    ),
    "hidden_quad": Lesson(
        _("Hidden quad"),
        _("Four digits share four places."),
        _(
            "If four digits fit only in the same four cells of a row, column or box, they fill "
            "those cells. The cells’ other candidates can go."
        ),
        _(
            "Try a box or line with no digits yet. Look for four digits that are all shut out of "
            "the same five cells."
        ),
    ),
    "x_wing": Lesson(
        _("X-Wing"),
        _("Two lines hold a digit in a rectangle."),
        _(
            "If a digit’s places in two rows lie in the same two columns, it takes opposite "
            "corners of that rectangle. Both columns get the digit there, so it goes nowhere else "
            "in them. Rows and columns can swap roles."
        ),
        _("Pick a digit and find the lines where it has just two places. Look for two that match."),
    ),
    "swordfish": Lesson(
        _("Swordfish"),
        _("An X-Wing with three lines."),
        _(
            "If a digit’s places in three rows lie in the same three columns, those rows supply "
            "it to all three columns. It goes nowhere else in them. Rows and columns can swap "
            "roles."
        ),
        _(
            "Pick a digit and find the lines where it has two or three places. Three of them must "
            "keep to three crossing lines, but need not use all nine crossings."
        ),
    ),
    "jellyfish": Lesson(
        _("Jellyfish"),
        _("An X-Wing with four lines."),
        _(
            "If a digit’s places in four rows lie in the same four columns, those rows supply it "
            "to all four columns. It goes nowhere else in them. Rows and columns can swap roles."
        ),
        _(
            "Pick a digit that is placed once at most. Among the lines where it has two to four "
            "places, look for four that keep to four crossing lines."
        ),
    ),
    "skyscraper": Lesson(
        _("Skyscraper"),
        _("Two parallel pairs stand on one base."),
        _(
            "A digit has two places in each of two parallel lines, and one place from each lies "
            "on a common base line. The base takes the digit once at most, so at least one of the "
            "two tops has it. A cell that sees both tops cannot."
        ),
        _("Look for an X-Wing with one corner out of line."),
    ),
    "two_string_kite": Lesson(
        _("2-String Kite"),
        _("A row and a column are tied in a box."),
        _(
            "A digit has two places in a row and two in a column, and one place from each lies in "
            "the same box. The box takes the digit only once, so at least one of the two far ends "
            "has it. A cell that sees both far ends cannot."
        ),
        _(
            "Find a row and a column where a digit has just two places, with an end of each in "
            "one box. Check the cell where the far ends’ lines cross."
        ),
    ),
    "empty_rectangle": Lesson(
        _("Empty Rectangle"),
        _("A box keeps a digit on a cross."),
        _(
            "A digit’s places in a box lie on one row and one column, like a cross. Elsewhere, a "
            "line has two places for the digit, one of them in line with an arm of the cross. "
            "Either the far place has the digit or the other arm does, so a cell that sees both "
            "cannot."
        ),
        _(
            "Look for a box where a digit’s candidates form an L, a T or a cross. Follow each arm "
            "out to a line where the digit has just two places."
        ),
    ),
    "xy_wing": Lesson(
        _("XY-Wing"),
        _("Either choice in one cell forces the same digit."),
        _(
            "A pivot cell with candidates X and Y sees two wings, one with X and Z, one with Y "
            "and Z. Whichever digit the pivot takes, one wing becomes Z. A cell that sees both "
            "wings cannot be Z."
        ),
        _("Look for three cells with two candidates each, such as 12, 13 and 23, around a bend."),
    ),
    "xyz_wing": Lesson(
        _("XYZ-Wing"),
        _("An XY-Wing whose pivot has all three digits."),
        _(
            "A pivot cell with candidates X, Y and Z sees two wings, one with X and Z, one with Y "
            "and Z. One of the three cells must be Z. A cell that sees all three cannot be."
        ),
        _(
            "Start from a cell with three candidates. Look for one wing in its box and the other "
            "along its row or column."
        ),
    ),
    "w_wing": Lesson(
        _("W-Wing"),
        _("Two distant twins are joined by one digit."),
        _(
            "Two cells both have just the candidates X and Y. If both were X, some row, column or "
            "box would have no place left for X. So at least one is Y, and a cell that sees both "
            "cannot be."
        ),
        _(
            "Find two cells with the same two candidates that do not see each other. Look for a "
            "line or box where one of those digits has two places, each seeing one twin."
        ),
    ),
    "unique_rectangle": Lesson(
        _("Unique rectangle"),
        _("A puzzle never has two solutions."),
        _(
            "Take four empty cells in two rows, two columns and two boxes. If they ended up with "
            "only two digits, those could be swapped for a second solution. Every game here has "
            "just one, so any candidate that would force this can go."
        ),
        _(
            "Find twin cells with two candidates on one line. Look across for two more cells that "
            "have both digits and complete a rectangle."
        ),
    ),
    "bug_plus_one": Lesson(
        _("BUG+1"),
        _("Every empty cell but one has two candidates."),
        _(
            "If every empty cell had two candidates, and every candidate two places in each row, "
            "column and box, the puzzle could not have exactly one solution. When a single extra "
            "candidate is all that prevents this, it must be right."
        ),
        _(
            "Near the end, look for the only cell with three candidates. It takes the digit that "
            "appears three times in its row, column and box."
        ),
    ),
    "simple_colouring": Lesson(
        _("Simple colouring"),
        _("One digit’s places fall into two teams."),
        _(
            "Where a digit has two places in a row, column or box, exactly one is right. Give "
            "such pairs opposite colours and spread outwards: one colour is all right, the other "
            "all wrong. A colour that sees itself is wrong, and so is a cell that sees both."
        ),
        _(
            "Pick a digit that has just two places in many lines and boxes. Colour one pair, then "
            "every pair that joins on to it."
        ),
    ),
    "x_chain": Lesson(
        _("X-chain"),
        _("A chain of links on one digit."),
        _(
            "A strong link says “if not here, then there”. A weak link says “if here, then not "
            "there”. When they alternate on one digit, starting and ending strong, at least one "
            "end has the digit. A cell that sees both ends cannot."
        ),
        _(
            "Mark the lines and boxes where a digit has just two places: these are strong links. "
            "Join them wherever their ends see each other."
        ),
    ),
    "xy_chain": Lesson(
        _("XY-chain"),
        _("A chain of cells with two candidates."),
        _(
            "In a chain of cells with two candidates each, every choice forces the next. If the "
            "first cell not being Z forces the last to be Z, at least one of them is Z. A cell "
            "that sees both cannot be."
        ),
        _(
            "Pick a cell with two candidates and suppose it is not one of them. Follow the cells "
            "that this forces, until one becomes that same digit."
        ),
    ),
    "alternating_chain": Lesson(
        _("Alternating inference chain"),
        _("A chain across both cells and digits."),
        _(
            "Two candidates are strongly linked if at least one is right, and weakly linked if at "
            "most one is. When the links alternate, starting and ending strong, at least one end "
            "is right. Any candidate that clashes with both ends can go."
        ),
        _(
            "Strong links are cells with two candidates, and digits with two places in a line or "
            "box. Suppose that one candidate is wrong, and follow what that forces."
        ),
    ),
    "cage_combinations": Lesson(
        _("Cage combinations"),
        _("Only a few sets of digits make a cage’s sum."),
        _(
            "A cage’s digits are all different and add up to its sum, and often few combinations "
            "do that. Two cells make 4 only as 1+3. A candidate that has no part in any "
            "combination that still fits can go."
        ),
        _(
            "Start with small cages whose sum is very low or very high, such as 3, 4, 16 or 17 in "
            "two cells. Come back to a cage whenever it gains a digit or loses a candidate."
        ),
    ),
    "rule_of_45": Lesson(
        _("Rule of 45"),
        _("Every row, column and box adds up to 45."),
        _(
            "The digits 1 to 9 add up to 45, so every row, column and box does. Take away the "
            "cages that lie inside one, and the cells left over must make the rest. Or add the "
            "cages that cover it: the cells that stick out make whatever is over 45."
        ),
        _(
            "Look for a row, column or box whose edge the cages nearly follow, so that only a "
            "cell or two are left over. Two neighbours together make 90, and three make 135."
        ),
    ),
    "cage_locked": Lesson(
        _("Locked in a cage"),
        _("A cage cannot do without a digit."),
        _(
            "If every combination that fits a cage has the same digit, that digit is somewhere in "
            "the cage. A cell that sees all its places there cannot have it. If it has just one "
            "place, it goes there."
        ),
        _(
            "List a cage’s combinations and look for a digit that they share. Three cells make 8 "
            "as 1+2+5 or 1+3+4, so they always hold a 1."
        ),
    ),
}

"""What the engine refuses, and why."""

from typing import Self

_SENTENCES = {
    "no_solution": "The puzzle has no solution.",
    "many_solutions": "The puzzle has more than one solution.",
    "clash": "The puzzle has the same digit twice in {unit} {number}: {digit}.",
    "cell_count": "The puzzle has {count} cells, not 81.",
    "character": "The puzzle has the character {character!r}, which is not a digit.",
    "small_cell_count": "The puzzle has {count} cells, not {cells}.",
    "digit_too_large": "The puzzle has the digit {digit}, but its digits are 1 to {size}.",
    "region_cells": "The regions have {count} cells in all, not {cells}.",
    "region_count": "The grid has {count} regions, not {size}.",
    "region_size": "The region at row {row}, column {column} has {count} cells, not {size}.",
    "region_split": "The region at row {row}, column {column} is not connected.",
    "cage_cell": "Cage {number} has no cells, or has one that is not in the grid.",
    "cage_overlap": "The cell at row {row}, column {column} is in a cage twice.",
    "cage_gap": "The cell at row {row}, column {column} is in no cage.",
    "cage_size": "The cage at row {row}, column {column} has {count} cells, more than {size}.",
    "cage_split": "The cage at row {row}, column {column} is not connected.",
    "cage_sum": "The cage at row {row}, column {column} cannot make {sum}: only {least} to {most}.",
    "cage_total": "The sums of the cages add up to {total}, not {expected}.",
    "cage_givens": "With its digits, the cage at row {row}, column {column} cannot make {sum}.",
    "undecided": "A long search could not decide whether the puzzle has exactly one solution.",
}
_CLASH_AT = "The {unit} at row {row}, column {column} has the same digit twice: {digit}."
_REASONS = {
    "unknown_symmetry": "there is no symmetry {symmetry!r}",
    "blanks_range": "a puzzle has 1 to {most} blanks",
    "odd_blanks": "its symmetry needs an even number of blanks",
    "above_highest": "its lowest score is above its highest",
    "above_ceiling": "its lowest score is above its ceiling",
    "no_draft": "none of {count} tries reached a puzzle with one solution",
    "blanks_missed": "none of {count} tries reached {blanks} blanks with one solution",
    "other_levels": "all {count} puzzles tried belong to other levels",
    "scores_missed": "the puzzles tried scored {least} to {most}, and none was in its range",
    "too_rare": "not reliably, since such puzzles are too rare; widen its scores or blanks",
}


class BadPuzzle(ValueError):
    """A grid that is not a proper puzzle. The site translates it from `cause` and `details`."""

    def __init__(self, cause: str, **details: int | str) -> None:
        # With the cause as the only argument, the error can be pickled between processes.
        super().__init__(cause)
        self.cause = cause
        self.details = details

    def __str__(self) -> str:
        if self.cause == "clash" and "row" in self.details:
            return _CLASH_AT.format_map(self.details)
        return _SENTENCES[self.cause].format_map(self.details)


class ImpossibleRules(ValueError):
    """Level rules that contradict themselves, or that no puzzle met in a bounded search."""

    def __init__(self, level: str, reason: str) -> None:
        super().__init__(level, reason)
        self.level = level
        self.reason = reason
        self.cause = ""
        self.details: dict[str, int | str] = {}

    @classmethod
    def because(cls, level: str, cause: str, **details: int | str) -> Self:
        """The site translates it from `cause` and `details`."""
        error = cls(level, _REASONS[cause].format_map(details))
        error.cause, error.details = cause, details
        return error

    def __str__(self) -> str:
        return f"No puzzle meets the rules of the level {self.level}: {self.reason}."

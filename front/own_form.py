"""What the form at /own/ holds: a grid and a pasted text, of which one is to be graded."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Self

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from games.engine.errors import BadPuzzle
from games.engine.grid import BLANK, CELLS
from games.engine.solver import count_solutions
from games.entering import read_puzzle
from games.problems import NotAPuzzle

EMPTY_GRID = BLANK * len(CELLS)


class TwoPuzzles(Refusal):
    code = "two_puzzles"
    detail = _("The grid and the pasted text hold different puzzles. Clear one of them.")


@dataclass
class OwnForm:
    cells: list[str] = field(default_factory=lambda: [""] * len(CELLS))  # as they were typed
    pasted: str = ""
    edited: str = ""  # "grid" or "paste", whichever the page's script saw edited last
    shown: str = EMPTY_GRID  # the grid as the page came, which tells without a script

    @classmethod
    def from_post(cls, data: QueryDict) -> Self:
        cells = (data.getlist("cell") + [""] * len(CELLS))[: len(CELLS)]
        shown = data.get("shown", EMPTY_GRID)
        return cls(cells, data.get("puzzle", ""), data.get("edited", ""), shown)

    @classmethod
    def from_link(cls, query: QueryDict) -> Self:
        form = cls(pasted=query.get("puzzle", ""))
        if re.fullmatch("[0-9]{81}", digits := query.get("digits", "")):
            form.show(digits)
        return form

    @property
    def digits(self) -> str:
        """The grid, with a blank for whatever is no digit."""
        return "".join(_digit(typed) or BLANK for typed in self.cells)

    def show(self, digits: str) -> None:
        self.cells = [digit.strip(BLANK) for digit in digits]

    def take_puzzle(self) -> str:
        """The digits of the input that was edited last. A pasted puzzle moves into the grid."""
        if self._means_paste():
            self.show(read_puzzle(self.pasted))
            self.pasted = ""
        elif self.edited == "grid":
            self.pasted = ""
        for typed in self.cells:
            if _digit(typed) is None:
                raise NotAPuzzle(BadPuzzle("character", character=typed[:9]))
        return self.digits

    def _means_paste(self) -> bool:
        if not self.pasted.strip() or self.digits == EMPTY_GRID:
            return bool(self.pasted.strip())
        if self.edited:
            return self.edited == "paste"
        if self.digits == self.shown:
            return True
        # Both may be new, and no script says which came last. The proper puzzle is the one meant.
        try:
            pasted = read_puzzle(self.pasted)
        except Refusal:
            return False
        if count_solutions(pasted) != 1:
            return False
        if pasted != self.digits and count_solutions(self.digits) == 1:
            raise TwoPuzzles
        return True


def _digit(typed: str) -> str | None:
    digit = unicodedata.normalize("NFKC", typed).strip(" .") or BLANK
    return digit if re.fullmatch("[0-9]", digit) else None

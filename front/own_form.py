"""What the form at /own/ holds: a grid and a pasted text, of which one is to be graded."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from games.engine.errors import BadPuzzle
from games.engine.geometry import CLASSIC, FIXED, Geometry, geometry_of
from games.engine.grid import BLANK, CELLS
from games.engine.layouts import check_geometry
from games.engine.solver import count_solutions
from games.entering import read_entry
from games.problems import NotAPuzzle

EMPTY_GRID = BLANK * len(CELLS)
_LONGEST_LAYOUT = 1000


class TwoPuzzles(Refusal):
    code = "two_puzzles"
    detail = _("The grid and the pasted text hold different puzzles. Clear one of them.")


@dataclass
class OwnForm:
    cells: list[str] = field(default_factory=lambda: [""] * len(CELLS))  # as they were typed
    pasted: str = ""
    edited: str = ""  # "grid" or "paste", whichever the page's script saw edited last
    shown: str = EMPTY_GRID  # the grid as the page came, which tells without a script
    geometry: Geometry = CLASSIC

    @classmethod
    def from_post(cls, data: QueryDict) -> Self:
        geometry = _geometry_in(data)
        count = len(geometry.cells)
        cells = (data.getlist("cell") + [""] * count)[:count]
        shown = data.get("shown", EMPTY_GRID)
        return cls(cells, data.get("puzzle", ""), data.get("edited", ""), shown, geometry)

    @classmethod
    def from_link(cls, query: QueryDict) -> Self:
        geometry = _geometry_in(query)
        count = len(geometry.cells)
        form = cls([""] * count, query.get("puzzle", ""), geometry=geometry)
        if re.fullmatch(f"[0-9]{{{count}}}", digits := query.get("digits", "")):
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
            digits, self.geometry = self._read_pasted()
            self.show(digits)
            self.pasted = ""
        elif self.edited == "grid":
            self.pasted = ""
        for typed in self.cells:
            if _digit(typed) is None:
                raise NotAPuzzle(BadPuzzle("character", character=typed[:9]))
        return self.digits

    def _read_pasted(self) -> tuple[str, Geometry]:
        """The text decides the shape. The chosen one tells a diagonal, and words a refusal."""
        chosen = self.geometry.variant if self.geometry.variant in FIXED else None
        try:
            entry = read_entry(self.pasted, chosen if self.geometry.diagonals else None)
        except NotAPuzzle:
            entry = read_entry(self.pasted, chosen)
        try:
            check_geometry(entry.geometry)
        except BadPuzzle as error:
            raise NotAPuzzle(error) from error
        return entry.puzzle or "", entry.geometry

    def _means_paste(self) -> bool:
        if not self.pasted.strip() or not self.digits.strip(BLANK):
            return bool(self.pasted.strip())
        if self.edited:
            return self.edited == "paste"
        if self.digits == self.shown:
            return True
        # Both may be new, and no script says which came last. The proper puzzle is the one meant.
        try:
            pasted = self._read_pasted()
        except Refusal:
            return False
        if not _is_proper(*pasted):
            return False
        if pasted != (self.digits, self.geometry) and _is_proper(self.digits, self.geometry):
            raise TwoPuzzles
        return True


def address_of(digits: str, geometry: Geometry) -> str:
    """The query that `OwnForm.from_link` reads."""
    shape = {"variant": geometry.variant, "layout": geometry.layout} if geometry != CLASSIC else {}
    return urlencode({"digits": digits} | {name: value for name, value in shape.items() if value})


def _geometry_in(data: QueryDict) -> Geometry:
    """A damaged link opens a classic grid."""
    try:
        geometry = geometry_of(data.get("variant", ""), data.get("layout", "")[:_LONGEST_LAYOUT])
        check_geometry(geometry)
    except (KeyError, ValueError):
        return CLASSIC
    return geometry


def _is_proper(digits: str, geometry: Geometry) -> bool:
    try:
        return count_solutions(digits, geometry=geometry) == 1
    except BadPuzzle:
        return False


def _digit(typed: str) -> str | None:
    digit = unicodedata.normalize("NFKC", typed).strip(" .") or BLANK
    return digit if re.fullmatch("[0-9]", digit) else None

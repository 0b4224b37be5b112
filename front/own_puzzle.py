"""A puzzle that a player enters: the form at /own/, and storing it as a game they have seen."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlencode

from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from accounts.players import current_player, ensure_player
from core.refusals import Refusal
from games.engine.assessment import Graded, Refused
from games.engine.errors import BadPuzzle
from games.engine.formats import Entry
from games.engine.geometry import CLASSIC, FIXED, Geometry, geometry_of
from games.engine.grid import BLANK, CELLS
from games.engine.layouts import check_geometry
from games.entering import NotAPuzzle, read_entry, store_entered
from games.models import Game
from solves.copies import assess_entered
from solves.play.start import mark_seen

EMPTY_GRID = BLANK * len(CELLS)
_LONGEST_LAYOUT = 1000
_GRID = re.compile("[0-9]{16}|[0-9]{36}|[0-9]{81}")

Assess = Callable[[Entry], Graded | Refused]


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
    # The last grid of each size by its number of cells, for a return to that size's tab.
    kept: dict[int, str] = field(default_factory=dict)

    @classmethod
    def from_post(cls, data: QueryDict) -> Self:
        geometry = _geometry_in(data)
        count = len(geometry.cells)
        cells = (data.getlist("cell") + [""] * count)[:count]
        shown = data.get("shown", EMPTY_GRID)
        pasted, edited = data.get("puzzle", ""), data.get("edited", "")
        return cls(cells, pasted, edited, shown, geometry, _grids_in(data))

    @classmethod
    def from_link(cls, query: QueryDict) -> Self:
        geometry = _geometry_in(query)
        count = len(geometry.cells)
        form = cls([""] * count, query.get("puzzle", ""), geometry=geometry, kept=_grids_in(query))
        form.show(form.kept.get(count, BLANK * count))
        return form

    @property
    def digits(self) -> str:
        """The grid, with a blank for whatever is no digit."""
        return "".join(_digit(typed) or BLANK for typed in self.cells)

    @property
    def grids(self) -> list[str]:
        """Those of the other sizes that hold a digit, and then the one that is shown."""
        others = (grid for count, grid in self.kept.items() if count != len(self.cells))
        return [*(grid for grid in others if grid.strip(BLANK)), self.digits]

    def show(self, digits: str) -> None:
        self.cells = [digit.strip(BLANK) for digit in digits]

    def take_puzzle(self, assess: Assess) -> Entry:
        """That of the input that was edited last. A pasted puzzle moves into the grid."""
        if self._means_paste(assess):
            self.kept[len(self.cells)] = self.digits
            pasted = self._read_pasted()
            self.geometry = pasted.geometry
            self.show(pasted.puzzle or "")
            self.pasted = ""
        elif self.edited == "grid":
            self.pasted = ""
        for typed in self.cells:
            if _digit(typed) is None:
                raise NotAPuzzle(BadPuzzle("character", character=typed[:9]))
        return Entry(1, self.digits, None, self.geometry)

    def _read_pasted(self) -> Entry:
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
        return Entry(1, entry.puzzle, None, entry.geometry)

    def _means_paste(self, assess: Assess) -> bool:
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
        typed = Entry(1, self.digits, None, self.geometry)
        if isinstance(assess(pasted), Refused):
            return False
        if pasted != typed and isinstance(assess(typed), Graded):
            raise TwoPuzzles
        return True


def address_of(grids: list[str], geometry: Geometry) -> str:
    """The query that `OwnForm.from_link` reads."""
    shape = {"variant": geometry.variant, "layout": geometry.layout} if geometry != CLASSIC else {}
    named = {name: value for name, value in shape.items() if value}
    return urlencode({"digits": grids, **named}, doseq=True)


def _grids_in(data: QueryDict) -> dict[int, str]:
    return {len(grid): grid for grid in data.getlist("digits") if _GRID.fullmatch(grid)}


def _geometry_in(data: QueryDict) -> Geometry:
    """A damaged link opens a classic grid."""
    try:
        geometry = geometry_of(data.get("variant", ""), data.get("layout", "")[:_LONGEST_LAYOUT])
        check_geometry(geometry)
    except (KeyError, ValueError):
        return CLASSIC
    return geometry


def _digit(typed: str) -> str | None:
    digit = unicodedata.normalize("NFKC", typed).strip(" .") or BLANK
    return digit if re.fullmatch("[0-9]", digit) else None


class NotAvailable(Refusal):
    status = 409
    code = "not_available"
    detail = _("This puzzle cannot be played here yet. Try again another day.")


def store_own_game(request: HttpRequest | Request, entry: Entry, *, as_help: bool) -> Game:
    result = assess_entered(current_player(request), entry, as_help=as_help)
    if isinstance(result, Refused):
        raise NotAPuzzle(result.error)
    game = store_entered(result)
    mark_seen(ensure_player(request), [game.pk])
    if game.is_secret:
        raise NotAvailable
    return game

"""The form at /own/, in which a player enters a puzzle."""

import re
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlencode

from django.http import QueryDict

from game_collections.models import MAX_TITLE_LENGTH
from games.engine.errors import BadPuzzle
from games.engine.formats import Entry
from games.engine.geometry import CLASSIC, FIXED, Geometry, geometry_of
from games.engine.grid import BLANK
from games.engine.layouts import check_geometry
from games.entering import NotAPuzzle, read_entry

_LONGEST_LAYOUT = 1000


@dataclass
class OwnForm:
    digits: str
    geometry: Geometry
    pasted: str  # The page empties this when the grid is edited, so any text is the newer.
    title: str
    author: str

    @classmethod
    def read(cls, data: QueryDict) -> Self:
        """From a link or a sent form. A link may hold a grid for each size."""
        geometry = _geometry_in(data)
        count = len(geometry.cells)
        grids = (grid for grid in data.getlist("digits") if re.fullmatch(f"[0-9]{{{count}}}", grid))
        digits, pasted = next(grids, BLANK * count), data.get("puzzle", "")
        return cls(digits, geometry, pasted, data.get("title", ""), data.get("author", ""))

    @property
    def names(self) -> dict[str, str]:
        """The title and the author, where the puzzle came with them."""
        names = {"title": self.title, "author": self.author}
        return {field: name[:MAX_TITLE_LENGTH] for field, name in names.items() if name}

    def take_puzzle(self) -> Entry:
        """A pasted puzzle moves into the grid."""
        if self.pasted.strip():
            entry = self._read_pasted()
            self.digits, self.geometry = entry.puzzle or "", entry.geometry
            self.title, self.author = entry.title, entry.author
            return entry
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
        return entry


def address_of(grids: list[str], geometry: Geometry) -> str:
    """The query that `OwnForm.read` reads."""
    shape = {"variant": geometry.variant, "layout": geometry.layout} if geometry != CLASSIC else {}
    named = {name: value for name, value in shape.items() if value}
    return urlencode({"digits": grids, **named}, doseq=True)


def _geometry_in(data: QueryDict) -> Geometry:
    """A damaged link opens a classic grid."""
    try:
        geometry = geometry_of(data.get("variant", ""), data.get("layout", "")[:_LONGEST_LAYOUT])
        check_geometry(geometry)
    except (KeyError, ValueError):
        return CLASSIC
    return geometry

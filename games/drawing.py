"""Lays a grid out for `parts/grid.html`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.geometry import CLASSIC, Geometry
from games.outlines import Overlay, overlay_of

NO_NOTES = ((),) * 81


@dataclass(frozen=True)
class Cell:
    digit: str
    given: bool
    notes: Sequence[int]
    mark: str  # a CSS class
    spoken: str = ""  # for a screen reader, what the lines show to the eye


class Rows(list[list[Cell]]):
    """A grid's cells. A classic grid has no overlay, since its table's borders are enough."""

    overlay: Overlay | None = None


def grid_rows(
    puzzle: str,
    board: str | None = None,
    notes: Sequence[Sequence[int]] = NO_NOTES,
    marks: Mapping[int, str] | None = None,
    *,
    geometry: Geometry,
) -> list[list[Cell]]:
    if notes is NO_NOTES:
        notes = NO_NOTES[: len(puzzle)]
    cells = [
        Cell(digit.strip("0"), given != "0", noted, (marks or {}).get(cell, ""), spoken)
        for cell, (given, digit, noted, spoken) in enumerate(
            zip(puzzle, board or puzzle, notes, _spoken(geometry), strict=True)
        )
    ]
    rows = Rows([cells[cell] for cell in row] for row in geometry.rows)
    if geometry != CLASSIC:
        rows.overlay = overlay_of(geometry)
    return rows


def _spoken(geometry: Geometry) -> list[str]:
    if geometry.variant == "jigsaw":
        return [_("Region %(number)s") % {"number": number} for number in geometry.regions]
    words = [""] * len(geometry.cells)
    for number, cage in enumerate(geometry.cages, 1):
        name = _("Cage %(number)s, sum %(sum)s") % {"number": number, "sum": cage.sum}
        for cell in cage.cells:
            words[cell] = name
    return words

"""Lays a grid out for `parts/grid.html`, with a variant's lines as SVG paths, which print well."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine.geometry import CLASSIC, Cage, Geometry

SIDE = 100  # of a cell
CAGE_INSET = 10

Point = tuple[int, int]

NO_NOTES = ((),) * 81


class Sum(NamedTuple):
    """A cage's sum, at the top left of its first cell, on a patch that hides the cage's line."""

    value: int
    x: int
    y: int
    width: int


@dataclass(frozen=True)
class Overlay:
    side: int
    walls: str
    diagonals: str
    cages: str
    sums: Sequence[Sum]


def overlay_of(geometry: Geometry) -> Overlay:
    size, side = geometry.size, geometry.size * SIDE
    return Overlay(
        side=side,
        walls="".join(outline(region, size) for region in geometry.region_units),
        diagonals=f"M0 0L{side} {side}M{side} 0L0 {side}" if geometry.diagonals else "",
        cages="".join(outline(cage.cells, size, CAGE_INSET) for cage in geometry.cages),
        sums=[_sum(cage, size) for cage in geometry.cages],
    )


def outline(cells: Sequence[int], size: int, inset: int = 0) -> str:
    """A closed path around these cells, `inset` inside their edge, and one around each hole."""
    edges = set(_edges({(cell % size, cell // size) for cell in cells}))
    path = ""
    while edges:
        corners = _walk(edges, inset)
        path += "M" + "L".join(f"{x} {y}" for x, y in corners) + "Z"
    return path


def _edges(inside: set[Point]) -> Iterator[tuple[Point, Point]]:
    """Each cell's side that faces out, as a start and a heading. The inside is on its right."""
    for x, y in inside:
        if (x, y - 1) not in inside:
            yield (x, y), (1, 0)
        if (x + 1, y) not in inside:
            yield (x + 1, y), (0, 1)
        if (x, y + 1) not in inside:
            yield (x + 1, y + 1), (-1, 0)
        if (x - 1, y) not in inside:
            yield (x, y + 1), (0, -1)


def _walk(edges: set[tuple[Point, Point]], inset: int) -> Iterator[Point]:
    """Takes one loop out of `edges`, and gives its corners."""
    first = edge = min(edges)
    while True:
        (x, y), (dx, dy) = edge
        x, y = x + dx, y + dy
        # Turning right comes first, which keeps two cells that meet at a corner apart.
        turns = (((x, y), heading) for heading in ((-dy, dx), (dx, dy), (dy, -dx)))
        edge = next(turn for turn in turns if turn in edges)
        edges.remove(edge)
        next_dx, next_dy = edge[1]
        if (next_dx, next_dy) != (dx, dy):
            yield x * SIDE - inset * (dy + next_dy), y * SIDE + inset * (dx + next_dx)
        if edge == first:
            return


def _sum(cage: Cage, size: int) -> Sum:
    row, column = divmod(min(cage.cells), size)
    return Sum(cage.sum, column * SIDE + 6, row * SIDE + 6, 4 + 18 * len(str(cage.sum)))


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

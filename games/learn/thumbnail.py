"""A worked example reduced to its shape, for the list of techniques. A cell is one unit wide."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import isqrt

from games.engine.geometry import CLASSIC
from games.learn.examples import worked_example


@dataclass(frozen=True)
class Thumbnail:
    """Each string is an SVG path."""

    size: int
    shaded: str
    pattern: str
    chain: str
    targets: str
    places: bool


@cache
def thumbnail(technique: str) -> Thumbnail:
    example = worked_example(technique)
    step, size = example.step, isqrt(len(example.grid))
    targets = {cell for cell, _digit in step.placements or step.eliminations}
    stops = [_middle(node[0][0], size) for node in step.chain]
    return Thumbnail(
        size=size,
        shaded="".join(_rectangle(CLASSIC.units[unit], size) for unit in step.units),
        pattern=_dots(set(step.cells) - targets, size),
        chain=f"M{' '.join(stops)}" if stops else "",
        targets=_dots(targets, size),
        places=bool(step.placements),
    )


def _middle(cell: int, size: int) -> str:
    """The picture's origin is the middle of the first cell, which keeps these numbers short."""
    row, column = divmod(cell, size)
    return f"{column} {row}"


def _dots(cells: Iterable[int], size: int) -> str:
    """A line of no length is drawn as its cap: a circle or a square."""
    return "".join(f"M{_middle(cell, size)}h0" for cell in sorted(cells))


def _rectangle(unit: tuple[int, ...], size: int) -> str:
    top, left = divmod(min(unit), size)
    bottom, right = divmod(max(unit), size)
    return f"M{left - 0.5} {top - 0.5}H{right + 0.5}V{bottom + 0.5}H{left - 0.5}z"

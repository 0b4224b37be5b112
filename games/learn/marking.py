"""Decides how a step is drawn: which candidate gets which mark, and which links join them.

Lessons and hints both draw from this, so that a mark means the same in each.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product
from math import dist

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.engine.geometry import Geometry
from games.engine.grid import BLANK
from games.engine.techniques.step import Candidate, Step

Candidates = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Mark:
    kind: str
    cell: int
    digit: int


@dataclass(frozen=True)
class Link:
    kind: str
    start: Candidate
    end: Candidate
    # A chain is read one way, and the links of other patterns either way.
    directed: bool = False


@dataclass(frozen=True)
class Meaning:
    kind: str
    text: str


@dataclass(frozen=True)
class Drawing:
    # The reason's marks come first. A later mark on the same candidate replaces an earlier one.
    marks: list[Mark]
    links: list[Link]
    legend: list[Meaning]
    # Where a chain starts.
    start: tuple[Candidate, ...] = ()
    # Every candidate to show, with a mark or without.
    candidates: tuple[Candidate, ...] = ()


def drawing_of(step: Step, candidates: Candidates, geometry: Geometry) -> Drawing:
    """With the candidates of every cell that the argument counts on."""
    marks = [*_reason_marks(step, candidates), *_move_marks(step)]
    links = [
        *_chain_links(step, geometry.size),
        *_colour_links(step, geometry),
        *_wing_links(step, geometry),
        *_empty_rectangle_links(step, geometry),
    ]
    counted_on = _cells_counted_on(step, links, candidates, geometry)
    cells = sorted({mark.cell for mark in marks} | counted_on)
    return Drawing(
        marks=marks,
        links=links,
        legend=_legend(step, marks, links),
        start=step.chain[0] if step.chain else (),
        candidates=tuple((cell, digit) for cell in cells for digit in candidates[cell]),
    )


def drawing_from_digits(step: Step, grid: str, geometry: Geometry) -> Drawing:
    """A single that needs no candidates: the digits that rule out all else are marked instead."""
    cell, digit = step.placements[0]
    if step.technique == "hidden_single":
        others = [other for other in geometry.units[step.units[0]] if other != cell]
        rivals = [(other, digit) for other in others if grid[other] == BLANK]
    else:
        rivals = [(cell, other) for other in range(1, geometry.size + 1) if other != digit]
    marks: list[Mark] = []
    for place, rival in rivals:
        holders = [peer for peer in geometry.peers[place] if grid[peer] == str(rival)]
        if holders and not any(mark.cell in holders for mark in marks):
            marks.append(Mark("ruling", holders[0], rival))
    marks += _move_marks(step)
    return Drawing(marks, links=[], legend=_legend(step, marks, []))


def _legend(step: Step, marks: list[Mark], links: list[Link]) -> list[Meaning]:
    used = {mark.kind for mark in marks} | {link.kind for link in links}
    if step.chain:
        used.add("start")
    return [Meaning(kind, text) for kind, text in _meanings(step).items() if kind in used]


def _cells_counted_on(
    step: Step, links: list[Link], candidates: Candidates, geometry: Geometry
) -> set[int]:
    if step.technique == "rule_of_45":
        # Its units count for their sum, whatever candidates they have.
        return set(step.cells)
    if step.technique == "bug_plus_one":
        return set(range(len(candidates)))
    cells = {*step.cells, *(cell for unit in step.units for cell in geometry.units[unit])}
    for link in links:
        if link.kind != "strong":
            continue
        # The link can be checked only against the whole unit in which its digit has two places.
        ends, digit = {link.start[0], link.end[0]}, link.start[1]
        for unit in geometry.units:
            if len(ends) > 1 and ends == {cell for cell in unit if digit in candidates[cell]}:
                cells.update(unit)
                break
    return cells


def _move_marks(step: Step) -> list[Mark]:
    removed = [Mark("removed", *each) for each in step.eliminations]
    return removed + [Mark("placed", *each) for each in step.placements]


def _reason_marks(step: Step, candidates: Candidates) -> list[Mark]:
    sides = ("opposite", "pattern")
    if step.chain:
        return [Mark(sides[at % 2], *each) for at, node in enumerate(step.chain) for each in node]
    if step.colours:
        return [
            Mark(side, cell, step.digits[0])
            for side, cells in zip(sides, step.colours, strict=True)
            for cell in cells
        ]
    pairs = list(product(step.cells, step.digits))
    if step.technique == "w_wing":
        # The places of the first digit have no part in the second.
        pairs = [*product(step.cells[:2], step.digits), *product(step.cells[2:], step.digits[:1])]
    return [Mark("pattern", cell, digit) for cell, digit in pairs if digit in candidates[cell]]


def _chain_links(step: Step, size: int) -> Iterator[Link]:
    """A group of candidates is joined at its nearest member."""

    def length(pair: tuple[Candidate, ...]) -> float:
        return dist(divmod(pair[0][0], size), divmod(pair[1][0], size))

    for at, nodes in enumerate(pairwise(step.chain)):
        start, end = min(product(*nodes), key=length)
        yield Link("weak" if at % 2 else "strong", start, end, directed=True)


def _colour_links(step: Step, geometry: Geometry) -> Iterator[Link]:
    for one, other in product(*step.colours) if step.colours else ():
        if other in geometry.peers[one]:
            yield Link("strong", (one, step.digits[0]), (other, step.digits[0]))


def _wing_links(step: Step, geometry: Geometry) -> Iterator[Link]:
    if step.technique in ("xy_wing", "xyz_wing"):
        pivot, *pincers = step.cells
        for pincer, digit in zip(pincers, step.digits, strict=False):
            yield Link("weak", (pivot, digit), (pincer, digit))
    elif step.technique == "w_wing":
        digit, twins, places = step.digits[0], step.cells[:2], step.cells[2:]
        for at, place in enumerate(places):
            # Of two places, each has a twin of its own, even if it sees both.
            seen = (twin for twin in twins if twin in geometry.peers[place])
            twin = twins[at] if len(places) == len(twins) else next(seen)
            yield Link("weak", (twin, digit), (place, digit))
        if len(places) == len(twins):
            yield Link("strong", (places[0], digit), (places[1], digit))


def _empty_rectangle_links(step: Step, geometry: Geometry) -> Iterator[Link]:
    if step.technique != "empty_rectangle":
        return
    digit, (near, far, *in_box) = step.digits[0], step.cells
    yield Link("strong", (far, digit), (near, digit))
    for cell in in_box:
        if cell in geometry.units[step.units[1]]:
            yield Link("weak", (near, digit), (cell, digit))


def _meanings(step: Step) -> dict[str, str]:
    if step.chain:
        sides = {
            "start": pgettext("of a chain", "Start"),
            "opposite": _("If this is wrong…"),
            "pattern": _("…this is right"),
        }
    elif step.colours:
        sides = {"opposite": _("First group"), "pattern": _("Second group")}
    else:
        sides = {"pattern": _("Look here")}
    if step.technique == "hidden_single":
        ruling = _("Keeps %(digit)d out of the other cells") % {"digit": step.digits[0]}
    else:
        ruling = _("This cell cannot repeat these")
    return sides | {
        "ruling": ruling,
        "strong": _("At least one is right"),
        "weak": _("Never both"),
        "removed": _("Cross out"),
        "placed": _("Goes here"),
    }

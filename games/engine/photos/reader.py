"""Chooses the grid in a grey picture, reads it, and judges how far to trust the reading."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL import Image, ImageOps

from games.engine.photos.cells import cut_cells, ink_of, paper_of, scaled, straighten, strength_of
from games.engine.photos.mending import mend
from games.engine.photos.mesh import Mesh, fit_mesh
from games.engine.photos.network import BY_HAND, TURNED, classify
from games.engine.photos.outlines import Array, area, outlines
from games.engine.photos.reading import BadPhoto, Reading
from games.engine.typos import FEWEST_GIVENS, clashing_cells

# Whether the lines are light, and by what share ink differs from its surroundings.
LOOKS = ((False, 0.06), (True, 0.03), (False, 0.025), (False, 0.14))
MAX_OUTLINES = 20
MAX_READS = 4
# Shares of the cells' sides. A 6×6 grid has up to half.
SOME_SEEN = 0.52
WELL_SEEN = 0.8
ALL_SEEN = 0.97
# Beside a grid that was seen well, one under this share of its area is another puzzle's.
SIMILAR_AREA = 0.6

SURE = 0.9
SURE_IF_MENDED = 0.99
FEWEST_BY_HAND = 3
FEWEST_BLACK_CELLS = 6


def read_grid(grey: Image.Image) -> Reading:
    """The first reading that is beyond doubt, or else the best."""
    found: list[tuple[Reading, Mesh]] = []
    for mesh in islice(_meshes(grey), MAX_READS):
        if any(_overshadows(other, mesh) for _, other in found):
            continue
        if reading := _read_mesh(grey, mesh):
            if not reading.error and not reading.doubtful:
                return reading
            found.append((reading, mesh))
            if mesh.share_seen >= ALL_SEEN and not _is_cut_off(reading):
                break
    if not found:
        raise BadPhoto("no_grid")
    return min(found, key=lambda each: (bool(each[0].error), -each[1].share_seen))[0]


def _is_cut_off(reading: Reading) -> bool:
    return reading.error is not None and reading.error.cause == "cut_off_grid"


def _overshadows(first: Mesh, second: Mesh) -> bool:
    is_larger = SIMILAR_AREA * area(first.corners) > area(second.corners)
    return is_larger and first.share_seen >= WELL_SEEN


def _meshes(grey: Image.Image) -> Iterator[Mesh]:
    """Those that are seen well as soon as they are found, and then the best of the others."""
    faint = []
    for lines, outline in islice(_outlines(grey), MAX_OUTLINES):
        mesh = fit_mesh(lines, outline)
        if mesh.share_seen >= WELL_SEEN:
            yield mesh
        elif mesh.share_seen >= SOME_SEEN:
            faint.append(mesh)
    yield from sorted(faint, key=lambda mesh: -mesh.share_seen)


def _outlines(grey: Image.Image) -> Iterator[tuple[Image.Image, Array]]:
    for is_light, darker in LOOKS:
        lines = ImageOps.invert(grey) if is_light else grey
        for guesses in outlines(lines, darker):
            for outline in guesses:
                yield lines, outline


def _read_mesh(grey: Image.Image, mesh: Mesh) -> Reading | None:
    """None if it is some other kind of grid."""
    picture = straighten(grey, mesh)
    cells = cut_cells(picture)
    turns, classes = _upright(cells)
    missing = np.rot90(_missing_cells(grey, mesh), turns).ravel()
    chances, by_hand = _digit_chances(classes)
    digits = chances.argmax(1)
    likeliest = "".join(map(str, digits))
    costs = np.log(chances.max(1, keepdims=True) / chances)
    mended = None if missing.any() else mend(likeliest, costs.tolist())
    if not mended and (not digits.any() or _is_other_grid(mesh, cells, missing)):
        return None

    puzzle = mended or likeliest
    sureness = (classes[:, : BY_HAND + 1])[np.arange(81), list(map(int, puzzle))]
    unsure = sureness < (SURE if mended == likeliest else SURE_IF_MENDED)
    doubtful = {*np.flatnonzero(unsure | missing).tolist(), *clashing_cells(likeliest)}
    error = None if mended else BadPhoto("unsure_reading")
    if missing.any():
        error = BadPhoto("cut_off_grid")
    elif by_hand.sum() >= FEWEST_BY_HAND:
        error = BadPhoto("handwriting")
    return Reading(puzzle, tuple(sorted(doubtful)), picture.rotate(90 * turns), error)


def _upright(cells: Array) -> tuple[int, Array]:
    """The quarter turns to the left after which the fewest digits look turned, and the classes."""
    ink = ink_of(cells)
    grid = scaled(ink, strength_of(ink))
    grid = grid.reshape(9, 9, *grid.shape[1:])
    turned = (np.rot90(np.rot90(grid, turns), turns, (2, 3)) for turns in range(4))
    classes = [classify(each.reshape(81, *grid.shape[2:])) for each in turned]
    turns = int(np.argmin([each[:, TURNED].sum() for each in classes]))
    return turns, classes[turns]


def _digit_chances(classes: Array) -> tuple[Array, Array]:
    """For each cell, the chances of a blank and of each digit, and whether it is by hand."""
    chances = classes[:, : BY_HAND + 1] + 1e-9
    written = classes[:, BY_HAND + 1 : TURNED]
    by_hand = written.sum(1) > SURE
    printed = chances[:, 1:].sum(1) > 0.5
    if by_hand.sum() >= FEWEST_BY_HAND and printed.sum() >= FEWEST_GIVENS:
        # Somebody has begun to solve it, and the puzzle is what was printed.
        chances[:, 0] += written.sum(1)
    else:
        chances[:, 1:] += written
    return chances, by_hand


def _missing_cells(grey: Image.Image, mesh: Mesh) -> Array:
    """9×9: those mostly outside the picture, and any outer row or column that has no lines."""
    middles = (mesh.points[:-1, :-1] + mesh.points[1:, 1:]) / 2
    room = 0.25 * area(mesh.corners) ** 0.5 / 9
    missing: Array = ((middles < room) | (middles > np.subtract(grey.size, room))).any(2)
    columns, rows = mesh.inner_sides.sum(1) <= 1
    return missing | rows[:, None] | columns


def _is_other_grid(mesh: Mesh, cells: Array, missing: Array) -> bool:
    """Whether it goes on past nine cells, has a crossword's black ones, or has too few lines."""
    beyond = mesh.sides[:, 2:-2, [0, -1]].mean(1).max()
    paper = paper_of(cells).reshape(9, 9)
    black = paper < np.median(paper) / 2
    seen = mesh.share_seen / max(1 - missing.mean(), SOME_SEEN)
    return bool(beyond > WELL_SEEN or black.sum() >= FEWEST_BLACK_CELLS or seen < WELL_SEEN)

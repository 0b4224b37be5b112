"""Chooses the grid in a grey picture, reads it, and judges how far to trust the reading."""

from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL import Image, ImageOps

from games.engine.grid import BLANK
from games.engine.photos.cells import cut_cells, paper_of, straighten
from games.engine.photos.digits import read_digits
from games.engine.photos.mending import mend
from games.engine.photos.mesh import SOME_SEEN, Mesh, fit_mesh
from games.engine.photos.outlines import Array, area, outlines
from games.engine.photos.reading import BadPhoto, Reading
from games.engine.typos import clashing_cells

# Whether the lines are light, by what share ink differs from the mean around it, and within what
# radius. A small radius keeps a grid apart from the edge of its page.
LOOKS = ((False, 0.06, 7), (True, 0.03, 7), (False, 0.02, 3), (False, 0.025, 7), (False, 0.14, 7))
SAME_CORNER = 0.015  # as a share of the side
MAX_OUTLINES = 16
MAX_READS = 4
# Shares of the sides of cells.
WELL_SEEN = 0.8
MOSTLY_SEEN = 0.9
ALL_SEEN = 0.97
# Beside a grid that was mostly seen, one under this share of its area is another puzzle's.
SIMILAR_AREA = 0.6

# From the middle of a cell to the edge of the picture, in cells.
LEAST_ROOM = 0.1
ENOUGH_ROOM = 0.35

SURE = 0.9
VERY_SURE = 0.99
SURPRISE = 1  # a cost of mending that is more than a choice between equal guesses
NONSENSE = 0.8  # the share of digits that clash
FEW_DOUBTS = 3
MOST_DOUBTS = 17  # with more, even the wrong cells can be mended into a puzzle
FEWEST_CLEAR_DIGITS = 4
FEWEST_BLACK_CELLS = 6


def read_grid(grey: Image.Image) -> Reading:
    """The first reading that leaves little doubt, or else the best."""
    found: list[tuple[Reading, Mesh]] = []
    for mesh in islice(_meshes(grey), MAX_READS):
        if any(_overshadows(other, mesh) for _, other in found):
            continue
        if reading := _read_mesh(grey, mesh):
            if not reading.error and len(reading.doubtful) <= FEW_DOUBTS:
                return reading
            found.append((reading, mesh))
            if mesh.merit >= ALL_SEEN:
                break
    if not found:
        raise BadPhoto("no_grid")
    if trusted := [reading for reading, _ in found if not reading.error]:
        return min(trusted, key=lambda reading: len(reading.doubtful))
    return max(found, key=lambda each: each[1].merit)[0]


def _overshadows(first: Mesh, second: Mesh) -> bool:
    is_larger = SIMILAR_AREA * area(first.corners) > area(second.corners)
    return is_larger and first.merit >= MOSTLY_SEEN


def _meshes(grey: Image.Image) -> Iterator[Mesh]:
    """Those that are seen well as soon as they are found, and then the best of the others."""
    faint = []
    for lines, outline in islice(_outlines(grey), MAX_OUTLINES):
        mesh = fit_mesh(lines, outline)
        if mesh.share_seen >= WELL_SEEN or mesh.merit >= MOSTLY_SEEN:
            yield mesh
        elif mesh.share_seen >= SOME_SEEN:
            faint.append(mesh)
    yield from sorted(faint, key=lambda mesh: -mesh.merit)


def _outlines(grey: Image.Image) -> Iterator[tuple[Image.Image, Array]]:
    tried: dict[bool, list[Array]] = {False: [], True: []}
    for is_light, darker, radius in LOOKS:
        lines = ImageOps.invert(grey) if is_light else grey
        for outline in outlines(lines, darker, radius):
            near = SAME_CORNER * area(outline) ** 0.5
            if all(np.abs(outline - other).max() > near for other in tried[is_light]):
                tried[is_light].append(outline)
                yield lines, outline


def _read_mesh(grey: Image.Image, mesh: Mesh) -> Reading | None:
    """None if it is some other kind of grid."""
    picture = straighten(grey, mesh)
    cells = cut_cells(picture)
    digits = read_digits(cells)
    missing = np.rot90(_missing_cells(mesh), digits.turns).ravel()
    hidden = np.rot90(_hidden_cells(mesh), digits.turns).ravel()
    likeliest = "".join(map(str, digits.chances.argmax(1)))
    costs = np.log(digits.chances.max(1, keepdims=True) / digits.chances)
    mended = None if missing.any() else mend(likeliest, costs.tolist())
    if not mended and (
        _is_nonsense(likeliest, digits.chances) or _is_other_grid(mesh, cells, missing)
    ):
        return None

    error = None
    if missing.any():
        error = BadPhoto("cut_off_grid")
    elif digits.has_handwriting:
        error = BadPhoto("handwriting")
    elif not mended:
        error = BadPhoto("unsure_reading")
    puzzle = mended or likeliest
    chosen = np.arange(81), list(map(int, puzzle))
    marks = missing | hidden | digits.by_hand | (digits.chances[chosen] < SURE)
    if error or costs[chosen].sum() > SURPRISE:
        # Something is wrong, and mending may have blamed the wrong cell.
        marks |= digits.chances[chosen] < VERY_SURE
        marks[clashing_cells(likeliest)] = True
    doubtful = tuple(np.flatnonzero(marks).tolist())
    if not error and puzzle != likeliest and len(doubtful) > MOST_DOUBTS:
        error = BadPhoto("unsure_reading")
    return Reading(puzzle, doubtful, picture.rotate(90 * digits.turns), error)


def _missing_cells(mesh: Mesh) -> Array:
    """9×9: those partly outside the picture, and any row or column that has no lines."""
    missing = mesh.room < LEAST_ROOM
    columns, rows = mesh.inner_sides.sum(1) <= 1
    missing[rows] = missing[:, columns] = True
    return missing


def _hidden_cells(mesh: Mesh) -> Array:
    """9×9: those that are clipped or have lost two sides, as to glare or a finger."""
    lost = np.pad(~mesh.inner_sides, ((0, 0), (1, 1), (0, 0))).astype(int)
    across, down = lost[:, :-1] + lost[:, 1:]
    return np.asarray((across + down.T >= 2) | (mesh.room < ENOUGH_ROOM))


def _is_nonsense(grid: str, chances: Array) -> bool:
    """Whether hardly a digit is clear, or nearly all clash, as when text is taken for a grid."""
    if np.sum(chances[:, 1:] > VERY_SURE) < FEWEST_CLEAR_DIGITS:
        return True
    return len(clashing_cells(grid)) >= NONSENSE * (len(grid) - grid.count(BLANK))


def _is_other_grid(mesh: Mesh, cells: Array, missing: Array) -> bool:
    """Whether it goes on past nine cells, has a crossword's black ones, or has too few lines."""
    beyond = mesh.sides[:, 2:-2, [0, -1]].mean(1).max()
    paper = paper_of(cells).reshape(9, 9)
    black = paper < np.median(paper) / 2
    seen = mesh.share_seen / max(1 - missing.mean(), SOME_SEEN)
    return bool(beyond > WELL_SEEN or black.sum() >= FEWEST_BLACK_CELLS or seen < WELL_SEEN)

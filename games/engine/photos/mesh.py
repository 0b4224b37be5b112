"""Finds the ten lines each way within a rough outline, even where the paper curves.

The work is done on a view: the outline warped to a square, with a margin. The functions look for
lines that run across it, and are given the view transposed for those that run down.
"""

from dataclasses import dataclass

import numpy as np
from numpy.polynomial.legendre import legvander
from PIL import Image

from games.engine.photos.outlines import Array, area

# Lengths are in the view's pixels.
CELL = 32
MARGIN = 48
SIDE = 9 * CELL + 2 * MARGIN
STEP = 8  # lines are followed in steps of this length
FLANK = 4  # a line is darker than what lies this far to either side
REACH = 12  # how far a line may stray from straight
SLACK = 3  # and from the smooth mesh

LINES = MARGIN + CELL * np.arange(10)
STEPS = MARGIN // STEP + np.arange(9 * CELL // STEP)
SQUARE = LINES[[[0, 0], [9, 0], [9, 9], [0, 9]]]
# A cell is smaller if the outline takes in a title, and larger if the grid is cut off.
PITCHES = np.arange(0.66 * CELL, 1.8 * CELL, 0.25)
# Lines between boxes are thick and the border may be missing, which tells a row from the next.
WEIGHTS = np.array([0.7, 1, 1, 1.4, 1, 1, 1.4, 1, 1, 0.7])

# Darkness is the logarithm of a ratio of brightness, so that a shadow changes nothing.
GLOW = 20  # added to each shade, or noise near black would be the darkest of all
FAINTEST = 0.006
EDGE_WEIGHT = 0.3
BEND_COST = 0.25
DEGREE = 4
SOME_SEEN = 0.52  # of the sides of cells; a 6×6 grid has up to half


@dataclass(frozen=True, slots=True)
class Mesh:
    points: Array  # 10×10 crossings, each (x, y) in the picture
    # Which sides of cells were seen: across and down, 12 lines, 11 cells long. These include a
    # ring of cells around the grid.
    sides: Array
    room: Array  # 9×9: how far each cell's middle is inside the picture, in cells

    @property
    def corners(self) -> Array:
        return self.points[[0, 0, 9, 9], [0, 9, 9, 0]]

    @property
    def inner_sides(self) -> Array:
        return self.sides[:, 2:-2, 1:-1]

    @property
    def share_seen(self) -> float:
        return float(self.inner_sides.mean())

    @property
    def merit(self) -> float:
        """Sides beyond the picture nearly count, or a cut-off grid would be squeezed or slip."""
        if self.share_seen < SOME_SEEN:
            return self.share_seen
        outside = np.array([self.room, self.room.T]) < 0.2
        return float(np.maximum(self.inner_sides, 0.8 * (outside[:, 1:] | outside[:, :-1])).mean())


def fit_mesh(grey: Image.Image, outline: Array) -> Mesh:
    """The lines must be darker than the paper."""
    meshes = [_trace(grey, outline)]
    if not meshes[0].inner_sides.all():
        (top, bottom), (left, right) = map(_even_lines, _ridges(grey, outline))
        box = np.array([[left, top], [right, top], [right, bottom], [left, bottom]])
        corners = _in_picture(box, outline)
        meshes.append(_trace(grey, corners))
    best = max(meshes, key=lambda mesh: mesh.merit)
    if best.share_seen < SOME_SEEN:
        return best
    # A second look starts from better corners.
    again = _trace(grey, best.corners)
    return max(again, best, key=lambda mesh: mesh.merit)


def reduced(grey: Image.Image, corners: Array, side: int) -> tuple[Image.Image, int]:
    """The picture and what it was divided by, so that a warp to this side skips no thin line."""
    factor = min(max(1, int(area(corners) ** 0.5 / side + 0.4)), 8)
    return grey.reduce(factor), factor


def _perspective(corners: Array) -> Array:
    """The matrix that takes the view's square to these corners."""
    rows = []
    for (u, v), (x, y) in zip(SQUARE, corners, strict=True):
        rows += [[u, v, 1, 0, 0, 0, -u * x, -v * x], [0, 0, 0, u, v, 1, -u * y, -v * y]]
    return np.append(np.linalg.lstsq(np.array(rows), corners.ravel())[0], 1).reshape(3, 3)


def _in_picture(points: Array, corners: Array) -> Array:
    matrix = _perspective(corners)
    mapped: Array = points @ matrix[:, :2].T + matrix[:, 2]
    # A wild guess may reach the horizon.
    return mapped[..., :2] / np.maximum(mapped[..., 2:], 0.1)


def _ridges(grey: Image.Image, corners: Array) -> list[Array]:
    """Across and down: for each row and step, how much it looks like a dark line."""
    source, factor = reduced(grey, corners, 9 * CELL)
    # Black is kept for what lies outside the picture, whose edge must not pass for a line.
    view = source.point(lambda shade: max(shade, 1)).transform(
        (SIDE, SIDE),
        Image.Transform.PERSPECTIVE,
        _perspective(corners / factor).ravel()[:8].tolist(),
        Image.Resampling.BILINEAR,
    )
    shades = np.asarray(view, np.float32)
    light = np.where(shades, np.log(shades + GLOW), np.nan)
    ridges = []
    for each in (light, light.T):
        steps = each.reshape(SIDE, -1, STEP).mean(2)
        ridge = np.minimum(np.roll(steps, FLANK, 0), np.roll(steps, -FLANK, 0)) - steps
        # A fine line is lost beside a shaded cell, but the edge of the shade shows where it is.
        edge = np.abs(np.roll(steps, 1, 0) - np.roll(steps, -1, 0))
        ridges.append(np.fmax(np.fmax(ridge, EDGE_WEIGHT * edge), 0))
    return ridges


def _long(ridges: Array) -> Array:
    """Dim whatever is too short to be a line, such as the strokes of digits."""
    near = np.maximum.reduce([np.roll(ridges, shift, 0) for shift in (-1, 0, 1)])
    lasting = np.minimum.reduce([ridges, np.roll(near, 1, 1), np.roll(near, -1, 1)])
    return np.asarray(0.9 * lasting + 0.1 * ridges)


def _even_lines(ridges: Array) -> tuple[float, float]:
    """The first and last of the ten evenly spaced lines that fit best."""
    # The root keeps one heavy rule from outweighing several faint lines.
    profile = np.sqrt(_long(ridges)[:, STEPS]).mean(1)
    profile = np.convolve(profile - np.median(profile), np.hanning(9), "same")
    starts = np.arange(-SIDE // 2, SIDE // 2)
    lines = starts[:, None, None] + PITCHES[:, None] * np.arange(10)
    fits = np.pad(profile, 1).take(lines.round().astype(int) + 1, mode="clip") @ WEIGHTS
    best = lines.reshape(-1, 10)[fits.argmax()] + 0.5
    return best[0], best[-1]


def _trace(grey: Image.Image, corners: Array) -> Mesh:
    ridges = _ridges(grey, corners)
    across, down = (_smooth(*_follow_lines(each)) for each in ridges)
    x, y = np.meshgrid(LINES, LINES)
    # Each line's shift is wanted where the other line really crosses it.
    points = np.stack((x + _shift(down, x, y), y + _shift(across, y, x)), axis=-1)
    x_seen, y_seen = points[..., 0], points[..., 1]
    points = np.stack((x + _shift(down, x, y_seen), y + _shift(across, y, x_seen)), axis=-1)
    sides = [_sides_seen(ridges[0], across), _sides_seen(ridges[1], down)]
    points = _in_picture(points + 0.5, corners)
    middles = (points[:-1, :-1] + points[1:, 1:]) / 2
    room = np.minimum(middles, grey.size - middles).min(2) / max(area(corners) ** 0.5 / 9, 1)
    return Mesh(points, np.array(sides), room)


def _follow_lines(ridges: Array) -> tuple[Array, Array]:
    """For each line and step, the shift of its darkest path, and how clear the line is there."""
    shifts = np.arange(-REACH, REACH + 1)
    bands = _long(ridges)[LINES[:, None] + shifts][..., STEPS]
    typical = max(np.median(bands.max(1)), FAINTEST)
    clear = bands**2 / (bands**2 + (typical / 2) ** 2)
    gains = clear + np.sqrt(bands) - 0.01 * np.abs(shifts)[:, None]
    bends = BEND_COST * np.square(shifts[:, None] - shifts)
    totals, origins = np.zeros((10, len(shifts))), []
    for step in range(len(STEPS)):
        moves = totals[:, None] - bends
        origins.append(moves.argmax(2))
        totals = moves.max(2) + gains[..., step]
    lines, backwards = np.arange(10), [totals.argmax(1)]
    for origin in origins[:0:-1]:
        backwards.append(origin[lines, backwards[-1]])
    path = np.array(backwards[::-1]).T
    trust = np.take_along_axis(clear, path[:, None], 1)[:, 0]
    # Where there is no border, the path hops from digit to digit, and is clear only in places.
    return shifts[path], trust * np.quantile(trust, 0.3, axis=1, keepdims=True)


def _smooth(shifts: Array, clear: Array) -> Array:
    """One polynomial for the shifts of all ten lines, which ignores a path that went astray."""
    terms = _terms(LINES[:, None], (STEPS + 0.5) * STEP).reshape(shifts.size, -1)
    stiffness = 0.3 * np.eye(terms.shape[1])
    trust = clear.ravel()
    for _ in range(5):
        weighted = terms.T * trust
        fit = np.linalg.solve(weighted @ terms + stiffness, weighted @ shifts.ravel())
        trust = clear.ravel() / (1 + np.square((terms @ fit - shifts.ravel()) / 2)) ** 2
    return fit


def _terms(line: Array, along: Array) -> Array:
    u, v = (np.clip((each - SIDE / 2) / (4.5 * CELL), -1, 1) for each in (line, along))
    degrees = np.arange(DEGREE + 1)
    first, second = np.nonzero(degrees[:, None] + degrees <= DEGREE)
    terms: Array = legvander(u, DEGREE)[..., first] * legvander(v, DEGREE)[..., second]
    return terms


def _shift(fit: Array, line: Array, along: Array) -> Array:
    shift: Array = np.clip(_terms(line, along) @ fit, -REACH, REACH)
    return shift


def _sides_seen(ridges: Array, fit: Array) -> Array:
    """A side counts if it is much darker than the same path through the middle of a cell."""
    lines = MARGIN + CELL // 2 * np.arange(-2, 21)[:, None]
    steps = np.arange(STEPS[0] - CELL // STEP, STEPS[-1] + CELL // STEP + 1)
    rows = (lines + _shift(fit, lines, (steps + 0.5) * STEP)).round().astype(int)
    near = ridges[rows[..., None] + np.arange(-SLACK, SLACK + 1), steps[:, None]].max(2)
    # A side may be faint at one of its steps, but a digit's stroke is too short to pass.
    darkness = np.sort(near.reshape(len(lines), 11, -1))[..., 1]
    noise = np.quantile(darkness[3:-3:2, 1:-1], 0.25)
    typical = np.median(darkness[4:-4:2, 1:-1])
    seen: Array = darkness[::2] > max(FAINTEST, 2.5 * noise, typical / 6)
    return seen

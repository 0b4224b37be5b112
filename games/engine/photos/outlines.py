"""Finds the large connected shapes of ink in a picture, and four corners for each."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from games.engine.photos.decoding import shrunk

Array = NDArray[Any]

PIXELS = 400_000
SHAPES = 4
SMALLEST_SIDE = 60
MOST_POINTS = 3_000


def outlines(grey: Image.Image, darker: float, radius: int) -> Iterator[Array]:
    """For each shape, from the largest, some guesses at its corners as (x, y), clockwise."""
    small = shrunk(grey, PIXELS)
    mean = np.asarray(small.filter(ImageFilter.BoxBlur(radius)))
    for points in _largest_shapes(np.asarray(small) < mean * (1 - darker)):
        guesses = _largest_quadrilateral(points), _box_along_lines(points)
        scale = np.divide(grey.size, small.size)
        yield from (_clockwise(each) * scale for each in guesses if _is_plump(each))


def area(corners: Array) -> float:
    return abs(float(_cross(corners[2] - corners[0], corners[3] - corners[1]))) / 2


def _largest_shapes(ink: Array) -> Iterator[Array]:
    """The points of each. Work goes by runs of ink within a row, which are far fewer."""
    width = ink.shape[1] + 2
    changes = np.flatnonzero(np.diff(np.pad(ink, ((0, 0), (1, 1))).ravel()))
    starts, ends = changes[::2], changes[1::2]
    labels = _join_runs(starts, ends, width)
    rows, left = np.divmod(starts, width)
    wide, high = _extent(labels, left, left + ends - starts), _extent(labels, rows, rows)
    sides = np.minimum(wide, high)
    for label in np.argsort(-sides)[:SHAPES]:
        if sides[label] >= SMALLEST_SIDE:
            y, x = np.nonzero(ink)
            own = np.repeat(labels == label, ends - starts)
            yield np.column_stack((x[own], y[own])) + 0.5


def _join_runs(starts: Array, ends: Array, width: int) -> Array:
    """For each run, the first run of its shape."""
    first = np.searchsorted(ends, starts + width)
    counts = np.searchsorted(starts, ends + width, "right") - first
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(len(upper)) + np.repeat(first + counts - counts.cumsum(), counts)
    labels = np.arange(len(starts))
    while (labels[upper] != labels[lower]).any():
        pairs = labels[upper], labels[lower]
        np.minimum.at(labels, np.maximum(*pairs), np.minimum(*pairs))
        while (labels[labels] != labels).any():
            labels = labels[labels]
    return labels


def _extent(labels: Array, lows: Array, highs: Array) -> Array:
    low, high = lows.copy(), highs.copy()
    np.minimum.at(low, labels, lows)
    np.maximum.at(high, labels, highs)
    return high - low


def _largest_quadrilateral(points: Array) -> Array:
    is_row_end = np.diff(points[:, 1], append=-1) != 0
    rim = points[is_row_end | np.roll(is_row_end, 1)]
    hull = rim[(rim @ _directions(np.arange(0, 360, 7.5)).T).argmax(0)]
    # For each diagonal, the best other corners are the furthest on either side of it.
    spokes = hull[None] - hull[:, None]
    triangles = _cross(spokes[:, :, None], spokes[:, None])
    a, c = divmod(int(np.ptp(triangles, axis=2).argmax()), len(hull))
    return np.asarray(hull[[a, triangles[a, c].argmin(), c, triangles[a, c].argmax()]])


def _box_along_lines(points: Array) -> Array:
    """For a grid that has no border, has lost a corner, or touches something else."""
    sample = points[:: len(points) // MOST_POINTS + 1]
    normals = _directions(np.arange(180))
    distances = normals @ sample.T
    distances -= distances.min()
    sharpness = np.array([np.square(np.bincount(row)).sum() for row in (distances / 2).astype(int)])
    first = sharpness.argmax()
    across = (first + np.arange(70, 111)) % 180
    axes = normals[[first, across[sharpness[across].argmax()]]]
    along = points @ axes.T
    (left, top), (right, bottom) = along.min(0), along.max(0)
    return np.linalg.solve(axes, [[left, right, right, left], [top, top, bottom, bottom]]).T


def _is_plump(corners: Array) -> bool:
    """Whether it could be a square in perspective, or half of one."""
    sides = np.roll(corners, 1, axis=0) - corners
    smallest_corner = np.abs(_cross(sides, np.roll(sides, 1, axis=0))).min()
    return bool(smallest_corner > np.square(sides).sum(1).max() / 4)


def _clockwise(corners: Array) -> Array:
    """From the top left."""
    x, y = (corners - corners.mean(0)).T
    return corners[np.argsort(np.arctan2(y, x))]


def _directions(degrees: Array) -> Array:
    return np.column_stack((np.cos(np.radians(degrees)), np.sin(np.radians(degrees))))


def _cross(first: Array, second: Array) -> Array:
    product: Array = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    return product

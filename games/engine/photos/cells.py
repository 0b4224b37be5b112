"""Straightens a grid, and prepares its cells for the network."""

import numpy as np
from PIL import Image, ImageStat

from games.engine.photos.mesh import Mesh, reduced
from games.engine.photos.outlines import Array

PICTURE_CELL = 50
CELL = 32
TRIM = 2  # takes off most of the lines
WITHIN_LINES = np.s_[:, 3:-3, 3:-3]
MIDDLE = np.s_[:, 6:-6, 6:-6]  # where the digit is, and no line
# Even a hard puzzle has this many digits, so the cell of this rank shows how strong the print is.
TYPICAL_RANK = 12
WEAKEST_PRINT = 0.06


def straighten(grey: Image.Image, mesh: Mesh) -> Image.Image:
    side = 9 * PICTURE_CELL
    source, factor = reduced(grey, mesh.corners, side)
    pieces = []
    for row, column in np.ndindex(9, 9):
        x, y = column * PICTURE_CELL, row * PICTURE_CELL
        corners = mesh.points[
            [row, row + 1, row + 1, row], [column, column, column + 1, column + 1]
        ]
        box = x, y, x + PICTURE_CELL, y + PICTURE_CELL
        pieces.append((box, (corners / factor).ravel().tolist()))
    return source.transform(
        (side, side),
        Image.Transform.MESH,
        pieces,
        Image.Resampling.BICUBIC,
        fillcolor=int(ImageStat.Stat(source).median[0]),
    )


def cut_cells(picture: Image.Image) -> Array:
    small = picture.resize((9 * CELL, 9 * CELL), Image.Resampling.HAMMING)
    return (
        np.asarray(small, np.float32).reshape(9, CELL, 9, CELL).swapaxes(1, 2).reshape(81, CELL, -1)
    )


def paper_of(cells: Array) -> Array:
    """Each cell's own background."""
    paper: Array = np.median(cells[WITHIN_LINES], axis=(1, 2), keepdims=True)
    return paper


def ink_of(cells: Array) -> Array:
    """How far each pixel stands out from its cell, whether it is dark on light or the reverse."""
    paper = paper_of(cells)
    darker = paper - cells
    is_light = _peaks(-darker) > 1.5 * _peaks(darker)
    brightest = np.where(is_light, paper + _peaks(-darker), paper)
    ink: Array = np.where(is_light, -darker, darker) / (brightest + 10)
    return ink


def strength_of(ink: Array) -> float:
    return max(float(np.sort(_peaks(ink).ravel())[-TYPICAL_RANK]), WEAKEST_PRINT)


def scaled(ink: Array, strength: float | Array) -> Array:
    """Digits reach 1, while blanks and what shows through the paper stay faint."""
    scale = np.maximum(_peaks(ink), 0.7 * strength)
    return np.clip(ink / scale, -0.5, 1.25)[:, TRIM:-TRIM, TRIM:-TRIM]


def _peaks(ink: Array) -> Array:
    """Of each cell, past a speck or two."""
    return np.sort(ink[MIDDLE].reshape(len(ink), -1))[:, -4, None, None]

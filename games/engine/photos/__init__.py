"""Reads a printed 9×9 grid from a photo or a screenshot.

`decoding` gives a grey picture, `outlines` the shapes in it that could be a grid, and `mesh` the
lines within one. `cells` cuts it up, `digits` reads them with `network`, `mending` applies the
rules of Sudoku, and `reader` judges the result.

Only `read_photo` imports numpy, which costs time and memory.
"""

import os

from games.engine.photos.decoding import MAX_BYTES, MAX_PIXELS, decode, is_picture
from games.engine.photos.reading import BadPhoto, Reading

__all__ = ["MAX_BYTES", "MAX_PIXELS", "BadPhoto", "Reading", "is_picture", "read_photo"]


def read_photo(data: bytes) -> Reading:
    """Raises BadPhoto if there is not even a reading to correct."""
    grey = decode(data)
    # Otherwise numpy starts a thread for each core, and they spin while they wait for work.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from games.engine.photos.reader import read_grid  # noqa: PLC0415

    return read_grid(grey)

"""Says which way up a grid's cells are, what each may hold, and which were written by hand."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from games.engine.photos.cells import ink_of, scaled, strength_of
from games.engine.photos.network import BY_HAND, TURNED, classify
from games.engine.photos.outlines import Array
from games.engine.typos import FEWEST_GIVENS

FEWEST_BY_HAND = 3  # fewer may be specks or odd print, and are only marked
LIKELY, POSSIBLE = 0.7, 0.1  # chances of being by hand
TWINS = 0.94  # the correlation of two prints of one digit
SHIFT = 3  # how far twins may sit apart in their cells


@dataclass(frozen=True, slots=True)
class Digits:
    turns: int  # quarter turns to the left that make the grid upright, as the rest has it
    chances: Array  # for each cell, of a blank and of each digit
    by_hand: Array
    has_handwriting: bool


def read_digits(cells: Array) -> Digits:
    ink = ink_of(cells)
    grids = [_turned(scaled(ink, strength_of(ink)), turns) for turns in range(4)]
    classes = [classify(grid) for grid in grids]
    turns = int(np.argmin([each[:, TURNED].sum() for each in classes]))
    chances = classes[turns][:, : BY_HAND + 1] + 1e-9
    written = classes[turns][:, BY_HAND + 1 : TURNED]
    hand, is_printed = written.sum(1), chances[:, 1:].sum(1) > 0.5
    is_unique = _likeness(grids[turns]) < TWINS
    has_handwriting = bool(np.sum(is_unique & (hand > LIKELY)) >= FEWEST_BY_HAND)
    by_hand = is_unique & (hand > POSSIBLE)
    chances[:, 1:] += written
    if has_handwriting:
        by_hand |= hand > 0.5
        if is_printed.sum() >= FEWEST_GIVENS:
            # Somebody has begun to solve it, and the puzzle is what was printed.
            chances[by_hand, 0] = 2 * chances[by_hand].max(1)
    return Digits(turns, chances, by_hand, has_handwriting)


def _turned(cells: Array, turns: int) -> Array:
    grid = np.rot90(cells.reshape(9, 9, *cells.shape[1:]), turns)
    return np.rot90(grid, turns, (2, 3)).reshape(cells.shape)


def _likeness(grid: Array) -> Array:
    """For each cell, its highest correlation with another. Print has twins, and a hand has none."""
    size = grid.shape[1] - 2 * SHIFT
    windows = sliding_window_view(grid, (size, size), axis=(1, 2)).reshape(81, -1, size * size)
    windows = windows - windows.mean(2, keepdims=True)
    windows /= np.linalg.norm(windows, axis=2, keepdims=True) + 1e-6
    matches = (windows @ windows[:, windows.shape[1] // 2].T).max(1)
    np.fill_diagonal(matches, 0)
    return np.asarray(matches.max(0))

"""A small convolutional network that says what is in a cell. `tools.train_digits` makes it."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from games.engine.photos.outlines import Array

WEIGHTS = Path(__file__).with_name("weights.npz")
STRIDE = 2
# The classes: 0 is a blank, 1 to 9 are printed, and 10 to 18 are the same digits by hand.
BY_HAND = 9
TURNED = 19  # a digit on its side or upside down
CLASSES = 20

# A kernel (height, width, inputs, outputs) and a bias. A dense layer's kernel covers its input.
Layer = tuple[Array, Array]


def classify(cells: Array) -> Array:
    """For each cell, the probability of each class."""
    values = cells[..., None].astype(np.float32)
    for kernel, bias in _layers():
        sums = convolve(patches_of(values, len(kernel)), kernel, bias)
        values = np.maximum(sums, 0)
    return softmax(sums[:, 0, 0])


def patches_of(values: Array, size: int) -> Array:
    windows = sliding_window_view(values, (size, size), axis=(1, 2))[:, ::STRIDE, ::STRIDE]
    return np.ascontiguousarray(np.moveaxis(windows, 3, -1))


def convolve(patches: Array, kernel: Array, bias: Array) -> Array:
    matrix = kernel.reshape(-1, len(bias))
    sums: Array = patches.reshape(-1, len(matrix)) @ matrix + bias
    return sums.reshape(*patches.shape[:3], -1)


def softmax(sums: Array) -> Array:
    odds: Array = np.exp(sums - sums.max(1, keepdims=True))
    odds /= odds.sum(1, keepdims=True)
    return odds


@cache
def _layers() -> list[Layer]:
    with np.load(WEIGHTS, allow_pickle=False) as file:
        arrays = [each.astype(np.float32) for each in file.values()]
    return list(zip(arrays[::2], arrays[1::2], strict=True))

"""Makes the photo reader's weights. The same seed, fonts and processor give the same file.

Unpack the fonts on Debian 12, each package into a folder of its name, and train:

    apt-get download $(python -m tools.train_digits --packages)
    mkdir fonts && for deb in fonts-*.deb; do dpkg -x $deb fonts/${deb%%_*}; done
    OPENBLAS_NUM_THREADS=1 python -m tools.train_digits fonts
"""

from argparse import ArgumentParser
from pathlib import Path
from random import Random

import numpy as np

from games.engine.photos.network import (
    CLASSES,
    STRIDE,
    WEIGHTS,
    Layer,
    convolve,
    patches_of,
    softmax,
)
from games.engine.photos.outlines import Array
from tools.digit_samples import HANDWRITTEN, PRINTED, Sampler, load_fonts

# A cell of 28×28 becomes 12×12, 5×5 and 1×1.
KERNELS = ((6, 6, 1, 32), (4, 4, 32, 48), (5, 5, 48, 96), (1, 1, 96, CLASSES))
BATCH = 100
RATE = 0.003
DECAY = 0.05


def gradients(layers: list[Layer], cells: Array, labels: Array) -> tuple[list[Array], float]:
    """Of the cross-entropy, for each kernel and bias in order; and the share read right."""
    values, seen = cells[..., None].astype(np.float32), []
    for kernel, bias in layers:
        patches = patches_of(values, len(kernel))
        seen.append((values, patches))
        sums = convolve(patches, kernel, bias)
        values = np.maximum(sums, 0)
    error = softmax(sums[:, 0, 0])
    right = float((error.argmax(1) == labels).mean())
    error[np.arange(len(labels)), labels] -= 1
    found: list[Array] = []
    for (kernel, bias), (values, patches) in zip(layers[::-1], seen[::-1], strict=True):
        error = error.reshape(-1, len(bias))
        found[:0] = (patches.reshape(len(error), -1).T @ error).reshape(kernel.shape), error.sum(0)
        if kernel is not layers[0][0]:
            spread = (error @ kernel.reshape(-1, len(bias)).T).reshape(patches.shape)
            error = _gathered(spread, values) * (values > 0)
    return found, right


def _gathered(patches: Array, like: Array) -> Array:
    """Add each patch back to where it was taken from."""
    total, span = np.zeros_like(like), patches.shape[1] * STRIDE
    for y, x in np.ndindex(patches.shape[3:5]):
        total[:, y : y + span : STRIDE, x : x + span : STRIDE] += patches[:, :, :, y, x]
    return total


def train(cells: Array, labels: Array, epochs: int, seed: int) -> list[Array]:
    """By AdamW, at a rate that rises briefly and then falls to nothing."""
    random = np.random.default_rng(seed)
    layers = [
        (
            random.normal(0, (2 / np.prod(shape[:3])) ** 0.5, shape).astype(np.float32),
            np.zeros(shape[3], np.float32),
        )
        for shape in KERNELS
    ]
    weights = [each for layer in layers for each in layer]
    means, squares = ([np.zeros_like(each) for each in weights] for _ in range(2))
    step, steps = 0, epochs * len(cells) // BATCH
    for epoch in range(1, epochs + 1):
        scores = []
        for batch in random.permutation(len(cells)).reshape(-1, BATCH):
            step += 1
            rate = RATE * min(step / 300, 1 - step / steps)
            slopes, right = gradients(layers, cells[batch], labels[batch])
            scores.append(right)
            for weight, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
                # Or else a dead unit's averages sink into denormal numbers, which are slow.
                slope[:] += 1e-12
                mean[:] += 0.1 * (slope - mean)
                square[:] += 0.01 * (slope * slope - square)
                weight[:] -= rate * (mean / (np.sqrt(square) + 1e-6) + DECAY * weight)
        print(f"Epoch {epoch}: {np.mean(scores):.2%} right", flush=True)
    return weights


def main() -> None:
    parser = ArgumentParser(description="Make the photo reader's weights.")
    parser.add_argument("fonts", nargs="?", type=Path, default="fonts")
    parser.add_argument("--packages", action="store_true", help="only list the fonts' packages")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cells", type=int, default=400_000)
    parser.add_argument("--epochs", type=int, default=6)
    options = parser.parse_args()
    if options.packages:
        print(*(f"fonts-{package}" for package in PRINTED | HANDWRITTEN))
        return
    printed, handwritten = (
        [load_fonts(options.fonts, package) for package in kind] for kind in (PRINTED, HANDWRITTEN)
    )
    cells, labels = Sampler(printed, handwritten, Random(options.seed)).samples(options.cells)
    weights = train(cells, labels, options.epochs, options.seed)
    np.savez_compressed(WEIGHTS, *(each.astype(np.float16) for each in weights))


if __name__ == "__main__":
    main()

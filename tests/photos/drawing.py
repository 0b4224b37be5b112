"""Draws pictures of puzzles for the photo reader, with nothing but Pillow and its own font."""

import math
from io import BytesIO
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

CELL = 56
# Digits as a pen writes them, in a square of ten by ten. The reader never learnt from these.
STROKES = {
    "1": [(3, 3), (6, 0), (5, 10)],
    "2": [(2, 2), (4, 0), (7, 1), (6, 5), (1, 10), (3, 8), (6, 10), (9, 9)],
    "3": [(2, 1), (6, 0), (7, 2), (4, 4), (8, 6), (7, 9), (3, 10), (1, 9)],
    "4": [(4, 0), (1, 6), (9, 5), (6, 5), (7, 2), (6, 10)],
    "5": [(9, 0), (3, 1), (2, 5), (6, 4), (8, 7), (5, 10), (1, 9)],
    "6": [(7, 0), (3, 3), (2, 8), (4, 10), (7, 8), (6, 6), (2, 8)],
    "7": [(1, 1), (8, 0), (4, 10), (6, 5), (3, 5), (9, 5)],
    "8": [(8, 1), (5, 0), (3, 2), (7, 7), (5, 10), (2, 8), (9, 1)],
    "9": [(8, 1), (5, 0), (2, 3), (4, 5), (8, 1), (7, 8), (5, 10), (2, 9)],
}


def photo_of(puzzle, *, tilt=0.0, turn=0, shadow=False, dark=False, cut=0, **drawing) -> bytes:
    """A JPEG of a printed puzzle.

    `tilt` is how much narrower its top is than its bottom, up to about 0.3, and `turn` is in
    degrees to the left. `dark` is light print on a dark ground. `cut` is how many rows are off the
    top. The rest is for `grid_of`, such as `smudge`.
    """
    page = ImageOps.expand(grid_of(puzzle, **drawing), CELL, "white")
    if cut:
        page = page.crop((0, round((1 + cut) * CELL) + 6, *page.size))
    page = turned(tilted(page, tilt), turn)
    if shadow:
        page = shadowed(page)
    if dark:
        page = ImageOps.invert(page)
    return saved(page.filter(ImageFilter.GaussianBlur(0.7)).point(lambda v: 20 + v * 0.8))


def grid_of(
    puzzle,
    *,
    smudge=(),
    written=None,
    notes=None,
    fills=None,
    border=True,
    paper="white",
    ink="black",
    lines="grey",
    font=None,
):
    """A square grid of any size, where "0" is a blank.

    `smudge` lists cells to blot out. By cell, `written` has digits by hand, `notes` has small
    digits, and `fills` has colours.
    """
    size = math.isqrt(len(puzzle))
    image = Image.new("RGBA", (size * CELL + 4,) * 2, paper)
    draw = ImageDraw.Draw(image)
    font = font or ImageFont.load_default(40)
    for cell, digit in enumerate(puzzle):
        x, y = (2 + (each + 0.5) * CELL for each in (cell % size, cell // size))
        if cell in (fills or {}):
            draw.rectangle((x - CELL / 2, y - CELL / 2, x + CELL / 2, y + CELL / 2), fills[cell])
        if digit != "0":
            draw.text((x, y), digit, ink, font, "mm")
        for note in (notes or {}).get(cell, ""):
            row, column = divmod(int(note) - 1, 3)
            place = x + (column - 1) * 16, y + (row - 1) * 16
            draw.text(place, note, ink, ImageFont.load_default(15), "mm")
        if cell in (written or {}):
            draw.line(_by_hand(written[cell], x, y, Random(cell)), "navy", 3, "curve")
        if cell in smudge:
            draw.circle((x, y), CELL * 0.3, ink)
    for line in range(size + 1) if border else range(1, size):
        at, style = 2 + line * CELL, (lines, 1) if line % 3 else (ink, 3)
        draw.line((at, 0, at, image.height), *style)
        draw.line((0, at, image.width, at), *style)
    return image if paper is None else image.convert("RGB")


def _by_hand(digit, x, y, random):
    scale, slant = random.uniform(3.2, 4.2), random.uniform(-0.1, 0.3)
    x, y = x + random.gauss(0, 3), y + random.gauss(0, 2)
    return [
        (x + (u - 5 - slant * (v - 5)) * scale * 0.8 + random.gauss(0, 1), y + (v - 5) * scale)
        for u, v in STROKES[digit]
    ]


def tilted(image, tilt):
    """As a camera sees a page that lies on a table."""
    width, height = image.size
    zoom = 1 / (1 - tilt)
    matrix = zoom, (zoom - 1) * width / 2 / height, (1 - zoom) * width / 2, 0, zoom, 0
    return image.transform(
        image.size,
        Image.Transform.PERSPECTIVE,
        (*matrix, 0, (zoom - 1) / height),
        Image.Resampling.BILINEAR,
        fillcolor="silver",
    )


def turned(image, degrees):
    return image.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor="silver")


def shadowed(image):
    """Under half of the light reaches its lower left."""
    width, height = image.size
    light = Image.new("RGB", image.size, "white")
    ImageDraw.Draw(light).polygon([(0, height * 0.2), (width * 0.8, height), (0, height)], "#666")
    return ImageChops.multiply(image, light.filter(ImageFilter.BoxBlur(width / 60)))


def saved(image, kind="JPEG", **options) -> bytes:
    file = BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()

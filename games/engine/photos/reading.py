"""What comes of reading a photo: a grid, or the reason why there is none."""

from dataclasses import dataclass

from PIL import Image

from games.engine.errors import BadPuzzle

SENTENCES = {
    "picture_too_large": "The picture is larger than {limit} MB.",
    "too_many_pixels": "The picture has more than {limit} megapixels.",
    "picture_format": "The picture is damaged, or is not a JPEG, PNG, WebP or GIF.",
    "no_grid": "No 9x9 Sudoku was found in the picture.",
    "cut_off_grid": "Part of the grid is cut off or hidden.",
    "handwriting": "The grid has handwriting in it. Only printed digits can be read.",
    "unsure_reading": "The digits that were read do not make a puzzle with one solution.",
}


class BadPhoto(BadPuzzle):
    """A fault in the picture of a puzzle, rather than in the puzzle."""

    def __str__(self) -> str:
        return SENTENCES[self.cause].format_map(self.details)


@dataclass(frozen=True, slots=True)
class Reading:
    puzzle: str
    # The cells that were hard to read, and those that mending changed.
    doubtful: tuple[int, ...]
    # Just the 81 cells: straightened, upright and grey.
    picture: Image.Image
    # Why the reading is not to be trusted. Without one, the puzzle has exactly one solution.
    error: BadPhoto | None = None

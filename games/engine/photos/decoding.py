"""Turns a file into a small grey picture, in bounded time and memory."""

import re
import struct
from contextlib import suppress
from io import BytesIO

from PIL import ExifTags, Image, ImageOps

from games.engine.photos.reading import BadPhoto

MILLION = 1_000_000
MAX_BYTES = 30 * MILLION
MAX_PIXELS = 70 * MILLION
# Only an ordinary JPEG can be shrunk while it is decoded. The others are held whole.
MAX_WHOLE_PIXELS = 16 * MILLION
MAX_WEBP_PIXELS = 6 * MILLION  # its decoder keeps four copies
MAX_SCANS = 50  # of a progressive JPEG, which usually has ten
MAX_READS = 50_000
MIN_SIDE = 90
WORKING_PIXELS = 2 * MILLION

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
# TIFF, BMP, HEIC and AVIF are known too, so that they can be refused as pictures.
_SIGNS = re.compile(
    rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|GIF8[79]a"
    rb"|II\*\0|MM\0\*|BM....\0{4}|\0\0..ftyp(?:hei|hev|mif|avi)",
    re.DOTALL,
)
_SCAN = b"\xff\xda"
_SCAN_OF_ONE_COLOUR = re.compile(_SCAN + rb"\0\x08\x01.{5}\Z", re.DOTALL)


class _File(BytesIO):
    """Pillow would take seconds over a file of millions of tiny chunks."""

    reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self.reads += 1
        return super().read(size) if self.reads <= MAX_READS else b""


def is_picture(head: bytes) -> bool:
    """Whether a file that starts with these 12 bytes or more is a picture."""
    return bool(_SIGNS.match(head))


def decode(data: bytes) -> Image.Image:
    if len(data) > MAX_BYTES:
        raise BadPhoto("picture_too_large", limit=MAX_BYTES // MILLION)
    try:
        with _File(data) as file, Image.open(file, formats=FORMATS) as image:
            _check_size(image, data, file.tell())
            return _small_and_grey(image)
    except BadPhoto:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning) as error:
        raise BadPhoto("too_many_pixels", limit=MAX_PIXELS // MILLION) from error
    except Exception as error:  # a damaged file can make Pillow raise nearly anything
        raise BadPhoto("picture_format") from error


def shrunk(image: Image.Image, pixels: int) -> Image.Image:
    scale = min(1, (pixels / (image.width * image.height)) ** 0.5)
    size = round(image.width * scale), round(image.height * scale)
    return image.resize(size, Image.Resampling.BILINEAR)


def _check_size(image: Image.Image, data: bytes, header_size: int) -> None:
    limit = MAX_WEBP_PIXELS if image.format == "WEBP" else MAX_WHOLE_PIXELS
    if image.format in ("JPEG", "MPO"):
        goes_by_colour = image.mode != "L" and _SCAN_OF_ONE_COLOUR.search(data[:header_size])
        if not (image.info.get("progressive") or goes_by_colour):
            limit = MAX_PIXELS
        elif data.count(_SCAN, header_size, data.find(b"\xff\xd9", header_size)) > MAX_SCANS:
            raise BadPhoto("picture_format")
    if image.width * image.height > limit:
        raise BadPhoto("too_many_pixels", limit=limit // MILLION)
    if min(image.size) < MIN_SIDE:
        raise BadPhoto("no_grid")


def _small_and_grey(image: Image.Image) -> Image.Image:
    scale = (WORKING_PIXELS / (image.width * image.height)) ** 0.5
    image.draft("L", (int(image.width * scale), int(image.height * scale)))
    if image.mode == "I;16":
        image = image.point(lambda value: value / 256)
    grey = _on_paper(image) if image.has_transparency_data else image.convert("L")
    grey = shrunk(grey, WORKING_PIXELS)
    grey.info = {}  # Pillow would write the rest of the EXIF again, and fail if it is damaged
    with suppress(SyntaxError, struct.error):
        grey.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation)
    return ImageOps.exif_transpose(grey)


def _on_paper(image: Image.Image) -> Image.Image:
    """What is transparent becomes white, or black if all the ink is light."""
    if image.mode not in ("RGBA", "LA"):
        image = image.convert("LA")
    grey, alpha = image.convert("L"), image.getchannel("A")
    shades = grey.histogram(alpha)
    has_dark_ink = sum(shades[:128]) > sum(shades) / 100
    return Image.composite(grey, Image.new("L", grey.size, 255 * has_dark_ink), alpha)

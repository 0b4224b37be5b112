import struct
import zlib

import pytest
from PIL import Image

from games.engine.photos import MAX_BYTES, BadPhoto, is_picture, read_photo
from tests.formats.puzzles import A
from tests.photos.drawing import grid_of, photo_of, saved

HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic"
SMALL = Image.new("RGB", (100, 100))


def refusal(data):
    with pytest.raises(BadPhoto) as raised:
        read_photo(data)
    assert str(raised.value).endswith(".")
    return raised.value.cause, raised.value.details


def chunk(kind, body=b""):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def png_header(width, height):
    """With no pixels, so that decoding it would fail in another way."""
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 6, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT")


def jpeg_claiming(width, height, **options):
    size = struct.pack(">HH", *SMALL.size)
    return saved(SMALL, **options).replace(b"\x08" + size, struct.pack(">BHH", 8, height, width), 1)


def test_a_file_over_the_limit_is_refused():
    assert refusal(photo_of(A).ljust(MAX_BYTES + 1)) == ("picture_too_large", {"limit": 30})


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: jpeg_claiming(9_000, 8_000), 70),
        (lambda: jpeg_claiming(60_000, 60_000), 70),
        (lambda: jpeg_claiming(5_000, 4_000, progressive=True), 16),
        (lambda: png_header(5_000, 4_000), 16),
        (lambda: saved(Image.new("L", (3_000, 2_100)), "WEBP", lossless=True, method=0), 6),
    ],
)
def test_too_many_pixels_are_refused_before_decoding(make, limit):
    assert refusal(make()) == ("too_many_pixels", {"limit": limit})


def test_a_jpeg_with_a_scan_for_each_colour_has_the_lower_limit():
    data = jpeg_claiming(5_000, 4_000)
    data = data[: data.index(b"\xff\xda")] + b"\xff\xda\0\x08\x01\x01\0\0\x3f\0"
    assert refusal(data) == ("too_many_pixels", {"limit": 16})


def test_a_phones_fifty_megapixels_are_read():
    photo = grid_of(A).convert("L").resize((8_160, 6_144), Image.Resampling.NEAREST)
    assert read_photo(saved(photo)).puzzle == A


def test_endless_scans_are_refused():
    data = saved(grid_of(A), progressive=True)
    assert read_photo(data).puzzle == A
    last_scan = data[data.rindex(b"\xff\xda") : -2]
    assert refusal(data[:-2] + last_scan * 60 + data[-2:])[0] == "picture_format"


def test_endless_chunks_are_refused():
    data = saved(grid_of(A), "PNG")
    assert refusal(data[:33] + chunk(b"tIME") * 60_000 + data[33:])[0] == "picture_format"


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_truncated_file_is_refused(kind):
    data = saved(grid_of(A), kind)
    assert is_picture(data[:12])
    assert refusal(data[: len(data) // 2]) == ("picture_format", {})


@pytest.mark.parametrize("data", [HEIC, saved(SMALL, "TIFF"), saved(SMALL, "BMP")], ids=len)
def test_other_formats_are_known_as_pictures_but_not_read(data):
    assert is_picture(data[:12])
    assert refusal(data) == ("picture_format", {})


@pytest.mark.parametrize("data", [b"", A.encode(), b"BMW puzzles\n", b"%PDF-1.7\n"])
def test_other_files_are_no_pictures(data):
    assert not is_picture(data)
    assert refusal(data) == ("picture_format", {})


def test_damaged_exif_does_no_harm():
    assert read_photo(saved(grid_of(A), "PNG", exif=b"Exif\0\0nonsense")).puzzle == A

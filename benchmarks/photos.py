"""Reads real photos and spoilt copies of them, and measures what a large photo costs."""

import csv
import json
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from PIL import Image, ImageChops, ImageFilter, ImageOps

from benchmarks.data import data_parser, read_lines
from benchmarks.report import report
from games.engine.photos import BadPhoto, read_photo
from tests.photos.drawing import saved, shadowed, tilted, turned

LEAST_RIGHT = 156 / 160
MAX_SECONDS = 0.5
MAX_MB = 150
LARGE_SIZE = 4032, 3024
LARGE_PHOTOS = 10

# Each takes a photo and its number.
COPIES: dict[str, Callable[[Image.Image, int], Image.Image]] = {
    "turned": lambda photo, number: turned(photo, number * 37),
    "tilted": lambda photo, number: tilted(turned(photo, number * 90), 0.3),
    "shrunk": lambda photo, _: ImageOps.contain(photo, (320, 320)),
    "blurred": lambda photo, _: photo.filter(ImageFilter.GaussianBlur(max(photo.size) / 400)),
    "dark": lambda photo, _: photo.point(lambda value: value / 4),
    "shadowed": lambda photo, _: shadowed(photo),
}

# The whole process counts, with Python's start and every import. Its peak is read from /proc,
# because getrusage gives the parent's if that is higher.
PROBE = """
import re, sys, time
from games.engine.photos import read_photo
read_photo(sys.stdin.buffer.read())
peak = re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]
print([time.process_time(), int(peak) * 1024 / 1e6])
"""


def check_readings(name: str, photos: Iterable[tuple[bytes, str]], least_right: float) -> bool:
    count = right = marked = refused = unmarked = 0
    for data, puzzle in photos:
        count += 1
        try:
            reading = read_photo(data)
        except BadPhoto:
            refused += 1
            continue
        wrong = {cell for cell in range(81) if reading.puzzle[cell] != puzzle[cell]}
        refused += bool(reading.error)
        right += not wrong and not reading.error
        marked += bool(reading.doubtful)
        unmarked += not wrong.issubset(reading.doubtful)
    figure = f"{right} of {count} right, {refused} refused, {marked} with marks"
    figure += f", {unmarked} with an unmarked wrong cell"
    if not least_right:
        print(f"      {name}: {figure}", flush=True)
        return True
    target = f"{least_right * count:.0f} right, none unmarked"
    return report(name, figure, target, right >= least_right * count and not unmarked)


def enlarged(photo: Image.Image) -> bytes:
    """With grain, which makes the file as large and as slow to decode as a phone's."""
    large = ImageOps.pad(photo, LARGE_SIZE, color="grey")
    grain = Image.effect_noise(LARGE_SIZE, 5).convert("RGB")
    return saved(ImageChops.add(large, grain, offset=-128), quality=95)


def check_cost(photos: list[Image.Image]) -> bool:
    command = [sys.executable, "-c", PROBE]
    costs = [json.loads(subprocess.check_output(command, input=enlarged(each))) for each in photos]
    seconds, megabytes = map(max, zip(*costs, strict=True))
    return report(
        f"12 megapixels in a fresh process, the worst of {len(photos)}",
        f"{seconds:.2f} s of CPU and {megabytes:.0f} MB",
        f"{MAX_SECONDS} s and {MAX_MB} MB",
        seconds <= MAX_SECONDS and megabytes <= MAX_MB,
    )


def main() -> int:
    folder: Path = data_parser(__doc__).parse_args().folder / "photos"
    rows = list(csv.DictReader(read_lines(folder, "labels.csv")))
    paths, puzzles = [folder / row["file"] for row in rows], [row["puzzle"] for row in rows]
    photos = [Image.open(path).convert("RGB") for path in paths]
    met = [
        check_cost(photos[:: max(1, len(photos) // LARGE_PHOTOS)]),
        check_readings(
            "photos", zip(map(Path.read_bytes, paths), puzzles, strict=True), LEAST_RIGHT
        ),
    ]
    for name, spoil in COPIES.items():
        copies = (saved(spoil(photo, number)) for number, photo in enumerate(photos))
        check_readings(f"{name} copies", zip(copies, puzzles, strict=True), 0)
    return 0 if all(met) else 1


if __name__ == "__main__":
    raise SystemExit(main())

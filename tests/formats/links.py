"""Writes links as f-puzzles does."""

import base64
import json
import struct

from games.engine.formats.lz_string import unpack
from tests.formats.puzzles import SAMPLES

FILES = SAMPLES.parent / "other_programs"
LINKS = (FILES / "fpuzzles-links.txt").read_text().split()
PACKED = [link[link.index("N4Ig") :] for link in LINKS]
CLASSIC, DIAGONAL, JIGSAW, KILLER, SIX = (json.loads(unpack(data, 10_000)) for data in PACKED)


def pack(text):
    """lz-string's `compressToBase64`."""
    units = [chr(unit) for (unit,) in struct.iter_unpack("<H", text.encode("utf-16-le"))]
    codes, fields, at, last = {}, [], 0, ""
    while at < len(units):
        phrase, at = units[at], at + 1
        width = (len(codes) + 3).bit_length()
        if is_new := phrase not in codes:
            is_wide = ord(phrase) > 255
            fields += [(int(is_wide), width), (ord(phrase), 16 if is_wide else 8)]
            codes[phrase] = len(codes) + 3
        if last:
            codes[last + phrase] = len(codes) + 3
        if not is_new:
            while at < len(units) and phrase + units[at] in codes:
                phrase, at = phrase + units[at], at + 1
            fields.append((codes[phrase], width))
        last = phrase
    return in_base64([*fields, (2, (len(codes) + 3).bit_length())])


def in_base64(fields):
    """Each field is a number and its width, and is written with its lowest bit first."""
    bits = "".join(f"{value:0{width}b}"[::-1] for value, width in fields)
    bits += "0" * (-len(bits) % 24)
    return base64.b64encode(int(bits, 2).to_bytes(len(bits) // 8)).decode()


def link(record, **changes):
    return "https://f-puzzles.com/?load=" + pack(json.dumps(record | changes, ensure_ascii=False))


def with_cell(record, **fields):
    """With these fields in its second cell."""
    (first, second, *cells), *rows = record["grid"]
    return record | {"grid": [[first, second | fields, *cells], *rows]}

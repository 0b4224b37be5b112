"""Finds a font on this machine that can draw a text."""

import os
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

from PIL import ImageFont, features
from PIL.ImageFont import FreeTypeFont

TRIAL_SIZE = 24
SUFFIXES = {".ttf", ".otf", ".ttc", ".otc"}
# No font has this code point, so it shows what a font draws for a glyph that it lacks.
NO_CHARACTER = "\U0010ffff"
# Parts of the file names of plain upright fonts, which are tried before the others.
PLAIN_FONTS = ("sans", "arial", "helvetica", "segoeui", "pingfang", "heiti", "msyh")
STYLES = ("bold", "italic", "oblique", "mono", "light", "thin", "black", "condensed")
# This font of macOS has a placeholder for every character.
PLACEHOLDER_FONT = "lastresort"


@lru_cache(maxsize=8)
def font_for(text: str) -> FreeTypeFont | None:
    """Pillow's own font if it has every glyph, or else one of the system's, or else None."""
    if _needs_shaping(text) and not features.check("raqm"):
        return None
    return next((font for font in _fonts() if has_every_glyph(font, text)), None)


def has_every_glyph(font: FreeTypeFont, text: str) -> bool:
    # Spaces and joiners are not meant to leave ink.
    inked = {letter for letter in text if letter != " " and unicodedata.category(letter) != "Cf"}
    try:
        # The basic layout draws a lone accent as it is, without a dotted circle under it.
        plain = font.font_variant(layout_engine=ImageFont.Layout.BASIC)
        lacking = _ink(plain, NO_CHARACTER)
        drawn = (_ink(plain, letter) for letter in inked)
        return all(ink != lacking and any(ink) for ink in drawn)
    except OSError:
        return False


def font_folders() -> list[Path]:
    """Those of Linux, macOS and Windows."""
    home = Path(os.path.expanduser("~"))  # noqa: PTH111 - pathlib fails for a user with no home.
    return [
        Path("/usr/share/fonts"),
        Path("/usr/local/share/fonts"),
        home / ".local/share/fonts",
        home / ".fonts",
        Path("/System/Library/Fonts"),
        Path("/Library/Fonts"),
        home / "Library/Fonts",
        Path(os.environ.get("WINDIR", "C:/Windows")) / "Fonts",
    ]


def _needs_shaping(text: str) -> bool:
    """Without Raqm, Pillow would draw Arabic backwards, and Hindi's vowels in the wrong place."""
    return any(
        unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter)[0] == "M"
        for letter in text
    )


def _ink(font: FreeTypeFont, letter: str) -> bytes:
    return bytes(font.getmask(letter))


def _fonts() -> Iterator[FreeTypeFont]:
    bundled = ImageFont.load_default(TRIAL_SIZE)
    if isinstance(bundled, FreeTypeFont):
        yield bundled
    files = [
        Path(parent, name)
        for folder in font_folders()
        for parent, _folders, names in os.walk(folder)
        for name in names
        if Path(name).suffix.lower() in SUFFIXES and PLACEHOLDER_FONT not in name.lower()
    ]
    for file in sorted(files, key=_plainest_first):
        # A collection may have a face for each region, and the site's Chinese is Simplified.
        yield from sorted(_faces(file), key=lambda face: " SC" not in (face.getname()[0] or ""))


def _plainest_first(file: Path) -> tuple[bool, bool, str]:
    name = file.stem.lower()
    is_plain = any(part in name for part in PLAIN_FONTS)
    return any(style in name for style in STYLES), not is_plain, name


def _faces(file: Path) -> Iterator[FreeTypeFont]:
    for index in count():
        try:
            yield FreeTypeFont(file, TRIAL_SIZE, index)
        except OSError:
            # The file has no more faces, or is damaged, or holds bitmaps of another size.
            return

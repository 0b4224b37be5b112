"""The picture for a link: a title, or a kind of game and a time, and a QR code. Never a grid."""

import re
import textwrap
import unicodedata
from collections.abc import Callable
from functools import lru_cache, wraps
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import ParamSpec

import segno
from django.conf import settings
from django.core.cache.backends.locmem import LocMemCache
from django.utils import translation
from django.utils.translation import gettext as _
from PIL import Image, features
from PIL.ImageDraw import ImageDraw
from PIL.ImageFont import FreeTypeFont, Layout

from core.gate import take_turn
from games.models import LevelName, Variant
from games.variants import RULES

WIDTH, HEIGHT = 1200, 630
# Pillow does not smooth lines, so the picture is drawn larger and then reduced.
ZOOM = 2
BLUE, PALE, DIM, GOLD = "#2750c8", "#dbe4ff", "#5677d8", "#ffd261"
MARGIN = 72
QR_SIDE = 470
QR_LEFT, QR_TOP = WIDTH - MARGIN - QR_SIDE, (HEIGHT - QR_SIDE) // 2
NAME_SIZE, NAME_BASELINE = 38, 604
RULE_SIZE, RULE_BASELINE = 28, 178
TITLE_LETTERS, TITLE_LINES = 18, 4
COLUMN = QR_LEFT - MARGIN - 24
OWN_FONT = Path(__file__).with_name("font") / "pictures.otf"
# No font has this code point, so it shows what a font draws for a glyph that it lacks.
NO_CHARACTER = "\U0010ffff"
# The font has none, and a title can do without them.
_EMOJI = re.compile("[\u200d\u2600-\u2bff\ufe0f\U0001f000-\U0001faff]")

Shown = ParamSpec("Shown")
_drawn = LocMemCache("pictures", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 64}})


def _kept(draw: Callable[Shown, bytes]) -> Callable[Shown, bytes]:
    """Draws in its turn at the gate, unless this process still has the picture."""

    @wraps(draw)
    def kept(*args: Shown.args, **kwargs: Shown.kwargs) -> bytes:
        key = sha256(repr((args, kwargs)).encode()).hexdigest()
        png: bytes | None = _drawn.get(key)
        # Whoever went first may have drawn it.
        if png is None and take_turn():
            png = _drawn.get(key)
        if png is None:
            png = draw(*args, **kwargs)
            _drawn.set(key, png)
        return png

    return kept


@_kept
def kept_picture(
    url: str,
    level: str,
    time: str,
    language: str,
    *,
    unranked: bool,
    variant: str,
    site_name: str = "",
    contest: bool = False,
) -> bytes:
    """A PNG. Without a `time`, the level takes its place."""
    title, level_name, label, rule = _words(level, language, variant, contest)
    image, draw = _canvas()
    _line(draw, 124 if rule else 138, title, 60, PALE)
    _line(draw, RULE_BASELINE, rule, RULE_SIZE)
    _meter(draw, LevelName.values.index(level) + 1)
    if time:
        _line(draw, 280, level_name, 92)
        _line(draw, 455, time, min(190, 900 // len(time)))
    else:
        _line(draw, 370, level_name, 136)
    if unranked or contest:
        _line(draw, 544, label, 52, GOLD, left=MARGIN + 190)
    return _framed(image, url, site_name)


@_kept
def titled_picture(url: str, title: str, captions: list[str], site_name: str) -> bytes:
    """A PNG. A title that no font can draw is left to the text that goes with the link."""
    image, draw = _canvas()
    title = _EMOJI.sub("", unicodedata.normalize("NFC", title)).strip() or "Sudoku"
    # A wide character takes the room of two, so half as many go on a line.
    is_wide = any(unicodedata.east_asian_width(letter) == "W" for letter in title)
    letters = TITLE_LETTERS // 2 if is_wide else TITLE_LETTERS
    lines = textwrap.wrap(title if font_for(title) else "Sudoku", letters, max_lines=TITLE_LINES)
    size = 84 if len(lines) < 3 else 60
    for number, line in enumerate(lines):
        _line(draw, QR_TOP + size + number * (size + 16), line, size)
    for number, caption in enumerate(reversed(captions)):
        _line(draw, 530 - 56 * number, caption, 42, PALE if number else GOLD)
    return _framed(image, url, site_name)


def _canvas() -> tuple[Image.Image, ImageDraw]:
    image = Image.new("RGB", (WIDTH * ZOOM, HEIGHT * ZOOM), BLUE)
    return image, ImageDraw(image)


def _framed(image: Image.Image, url: str, site_name: str) -> bytes:
    """Adds the site's name and the QR code."""
    draw = ImageDraw(image)
    # One kind of space, and whole letters for loose accents, since more fonts have those.
    name = " ".join(unicodedata.normalize("NFC", site_name).split())
    _line(draw, NAME_BASELINE, name, NAME_SIZE, width=WIDTH - 2 * MARGIN)
    panel = (QR_LEFT, QR_TOP, QR_LEFT + QR_SIDE, QR_TOP + QR_SIDE)
    draw.rounded_rectangle([edge * ZOOM for edge in panel], 28 * ZOOM, "white")
    image = image.reduce(ZOOM)
    _paste_code(image, url)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _words(level: str, language: str, variant: str, contest: bool) -> list[str]:
    """In English if the language needs a letter that cannot be drawn."""
    with translation.override(language):
        title, rule = _("Sudoku"), ""
        if variant != Variant.CLASSIC:
            title = _("%(variant)s Sudoku") % {"variant": Variant(variant).label}
            rule = str(RULES[Variant(variant)])
        words = [title, str(LevelName(level).label), _("Contest") if contest else _("Unranked")]
    can_draw = language == "en" or all(map(font_for, words))
    return [*words, rule] if can_draw else _words(level, "en", variant, contest)


def font_for(text: str) -> FreeTypeFont | None:
    """The site's own font if it has every glyph, or else the host's if that has."""
    if _needs_shaping(text) and not features.check("raqm"):
        return None
    fonts = filter(None, [(OWN_FONT, 0), settings.SUDOKU_PICTURE_FONT])
    found = next((font for font in fonts if _has_every_glyph(*font, text)), None)
    return FreeTypeFont(found[0], index=found[1]) if found else None


def _needs_shaping(text: str) -> bool:
    """Without Raqm, Pillow would draw Arabic backwards, and Hindi's vowels in the wrong place."""
    return any(
        unicodedata.bidirectional(letter) in ("R", "AL") or unicodedata.category(letter)[0] == "M"
        for letter in text
    )


@lru_cache(maxsize=128)
def _has_every_glyph(file: Path, face: int, text: str) -> bool:
    # The basic layout draws a lone accent as it is, without a dotted circle under it.
    font = FreeTypeFont(file, 24, face, layout_engine=Layout.BASIC)
    # Spaces and joiners are not meant to leave ink.
    inked = {letter for letter in text if letter != " " and unicodedata.category(letter) != "Cf"}
    lacking, *drawn = (bytes(font.getmask(letter)) for letter in [NO_CHARACTER, *inked])
    return all(ink != lacking and any(ink) for ink in drawn)


def _line(
    draw: ImageDraw,
    baseline: int,
    text: str,
    size: int,
    colour: str = "white",
    *,
    left: int = MARGIN,
    width: int = COLUMN,
) -> None:
    """Made smaller until it fits, or left out if no font can draw all of it."""
    if not text or not (font := font_for(text)):
        return
    size, room = size * ZOOM, width * ZOOM
    length = font.font_variant(size=size).getlength(text)
    fitted = font.font_variant(size=size if length <= room else int(size * room / length))
    # The font has no bold, so large words get an outline.
    at = (left * ZOOM, baseline * ZOOM)
    draw.text(at, text, colour, fitted, anchor="ls", stroke_width=size // 100)


def _meter(draw: ImageDraw, lit: int) -> None:
    """Rising bars, as many lit as the level is hard."""
    bottom = QR_TOP + QR_SIDE
    for bar in range(len(LevelName)):
        left = MARGIN + 32 * bar
        box = (left, bottom - 16 - 11 * bar, left + 22, bottom)
        draw.rounded_rectangle([edge * ZOOM for edge in box], 5 * ZOOM, GOLD if bar < lit else DIM)


def _paste_code(image: Image.Image, url: str) -> None:
    """At a whole number of pixels a module, which keeps it sharp."""
    code, file = segno.make(url, error="m", micro=False), BytesIO()
    modules, _height = code.symbol_size()
    code.save(file, kind="png", scale=QR_SIDE // modules, border=0)
    with Image.open(file) as drawn:
        inset = (QR_SIDE - drawn.width) // 2
        image.paste(drawn, (QR_LEFT + inset, QR_TOP + inset))

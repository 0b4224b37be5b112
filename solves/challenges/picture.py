"""The picture for a link: the kind of game, the time and a QR code. It is never given the grid."""

import unicodedata
from hashlib import sha256
from io import BytesIO

import segno
from django.core.cache.backends.locmem import LocMemCache
from django.utils import translation
from django.utils.translation import gettext as _
from PIL import Image
from PIL.ImageDraw import ImageDraw

from core.gate import take_turn
from games.models import LevelName, Variant
from games.variants import RULES
from solves.challenges.fonts import font_for
from solves.challenges.lettering import can_write, write

WIDTH, HEIGHT = 1200, 630
# Pillow does not smooth lines, so the picture is drawn larger and then reduced.
ZOOM = 2
BLUE, PALE, DIM, GOLD = "#2750c8", "#dbe4ff", "#5677d8", "#ffd261"
MARGIN = 72
QR_SIDE = 470
QR_LEFT, QR_TOP = WIDTH - MARGIN - QR_SIDE, (HEIGHT - QR_SIDE) // 2
NAME_SIZE, NAME_MIDDLE = 38, 590
RULE_SIZE, RULE_MIDDLE = 28, 168

_drawn = LocMemCache("pictures", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 64}})


def kept_picture(
    url: str,
    level: str,
    time: str,
    language: str,
    *,
    unranked: bool,
    site_name: str = "",
    variant: str = "classic",
    contest: bool = False,
) -> bytes:
    """`draw_picture`, unless this process still has the picture."""
    shown = (url, level, time, language, unranked, site_name, variant, contest)
    key = sha256(repr(shown).encode()).hexdigest()
    png: bytes | None = _drawn.get(key)
    # Whoever went first may have drawn it.
    if png is None and take_turn():
        png = _drawn.get(key)
    if png is None:
        png = draw_picture(
            url,
            level,
            time,
            language,
            unranked=unranked,
            site_name=site_name,
            variant=variant,
            contest=contest,
        )
        _drawn.set(key, png)
    return png


def draw_picture(
    url: str,
    level: str,
    time: str,
    language: str,
    *,
    unranked: bool,
    site_name: str = "",
    variant: str = "classic",
    contest: bool = False,
) -> bytes:
    """A PNG. Without a `time`, the level takes its place."""
    title, level_name, label, rule = _words(level, language, variant, contest)
    image = Image.new("RGB", (WIDTH * ZOOM, HEIGHT * ZOOM), BLUE)
    draw = ImageDraw(image)
    _line(draw, 124 if rule else 138, title, 60, PALE)
    if rule:
        _fit(draw, rule, RULE_MIDDLE, RULE_SIZE, QR_LEFT - MARGIN - 24)
    _meter(draw, LevelName.values.index(level) + 1)
    if time:
        _line(draw, 280, level_name, 92, "white")
        _line(draw, 455, time, min(190, 900 // len(time)), "white")
    else:
        _line(draw, 370, level_name, 136, "white")
    if unranked or contest:
        _line(draw, 544, label, 52, GOLD, left=MARGIN + 190)
    if site_name:
        _fit(draw, site_name, NAME_MIDDLE, NAME_SIZE, WIDTH - 2 * MARGIN)
    panel = (QR_LEFT, QR_TOP, QR_LEFT + QR_SIDE, QR_TOP + QR_SIDE)
    draw.rounded_rectangle([edge * ZOOM for edge in panel], 28 * ZOOM, "white")
    image = image.reduce(ZOOM)
    _paste_code(image, url)
    file = BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _words(level: str, language: str, variant: str = "classic", contest: bool = False) -> list[str]:
    """In English if the language needs a letter that cannot be drawn."""
    with translation.override(language):
        title, rule = _("Sudoku"), ""
        if variant != Variant.CLASSIC:
            title = _("%(variant)s Sudoku") % {"variant": Variant(variant).label}
            rule = str(RULES[Variant(variant)])
        words = [title, str(LevelName(level).label), _("Contest") if contest else _("Unranked")]
    return [*words, rule] if all(map(can_write, words)) else _words(level, "en", variant, contest)


def _line(
    draw: ImageDraw, baseline: int, text: str, size: int, colour: str, left: int = MARGIN
) -> None:
    write(draw, (left * ZOOM, baseline * ZOOM), text, size * ZOOM, colour)


def _fit(draw: ImageDraw, text: str, middle: int, largest: int, width: int) -> None:
    """Writes any text on one line, or leaves it out if no font can draw all of it."""
    # One kind of space, and whole letters for loose accents, since more fonts have those.
    line = " ".join(unicodedata.normalize("NFC", text).split())
    font = font_for(line)
    if font is None:
        return
    size, room = largest * ZOOM, width * ZOOM
    length = font.font_variant(size=size).getlength(line)
    fitted = font.font_variant(size=size if length <= room else int(size * room / length))
    draw.text((MARGIN * ZOOM, middle * ZOOM), line, "white", fitted, anchor="lm")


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

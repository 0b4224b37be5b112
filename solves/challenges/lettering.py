"""Words on a picture. A host may have no Chinese font, so the few characters are drawn here."""

from functools import cache

from PIL import ImageFont
from PIL.ImageDraw import ImageDraw

BAMBOO = "22,3 16,16 7,26; 18,13 46,13; 28,15 33,26; 62,3 57,16 49,26; 59,13 94,13; 72,15 78,26;"
# Each character's strokes, as lines through points of a square of 100 by 100.
STROKES = {
    "数": "28,4 28,44; 10,8 16,17; 46,8 40,17; 5,26 51,26; 26,28 6,45; 31,30 46,41;"
    "25,51 14,76 44,91; 4,62 51,62; 42,62 32,83 6,95;"
    "68,4 63,26 55,44; 64,26 96,26; 86,26 81,55 70,78 54,95; 62,38 74,70 95,94",
    "独": "33,6 21,22 6,34; 10,8 23,28 28,55 26,88 13,94; 25,46 5,68;"
    "44,26 88,26 88,59 44,59 44,26; 66,5 66,85; 39,89 88,83; 82,71 95,95",
    "简": BAMBOO + "22,35 29,43; 13,48 13,96; 43,39 87,39 87,95 76,95;"
    "34,54 66,54 66,85 34,85 34,54; 34,69 66,69",
    "单": "28,5 36,18; 72,5 64,18; 18,24 82,24 82,62 18,62 18,24; 18,43 82,43; 5,79 95,79;"
    "50,24 50,97",
    "中": "12,27 88,27 88,65 12,65 12,27; 50,4 50,96",
    "等": BAMBOO + "16,39 84,39; 50,29 50,54; 5,54 95,54; 8,70 93,70; 69,58 69,95 54,95;"
    "28,80 38,90",
    "困": "10,9 90,9 90,93 10,93 10,9; 24,38 76,38; 50,22 50,80; 48,40 38,58 24,70; 53,44 76,68",
    "难": "6,22 38,22 33,50 22,72 5,90; 9,38 25,58 39,80; 61,5 54,26 45,43; 54,28 54,96;"
    "74,7 79,17; 54,28 95,28; 54,48 91,48; 54,67 91,67; 54,87 96,87; 75,28 75,87",
    "专": "15,21 86,21; 5,43 95,43; 48,4 33,63 78,63 58,86; 32,78 68,96",
    "家": "49,3 52,14; 9,30 9,16 91,16 91,30; 24,33 76,33; 50,34 32,46 10,54;"
    "39,43 51,56 56,74 53,93 40,95; 46,54 30,65 10,72; 53,67 32,81 7,90; 83,45 63,59;"
    "59,52 72,76 93,90",
    "大": "8,34 92,34; 50,5 49,38 42,60 28,79 8,94; 51,40 60,62 74,80 92,93",
    "师": "10,18 10,66; 28,5 28,55 24,78 12,95; 42,12 96,12; 48,78 48,34 90,34 90,77 82,77;"
    "69,12 69,96",
    "不": "8,12 92,12; 58,12 46,34 28,53 6,67; 50,30 50,96; 64,43 92,66",
    "计": "16,8 28,21; 5,38 22,38 22,88 37,75; 42,40 96,40; 69,5 69,96",
    "排": "4,26 31,26; 19,4 19,94 8,94; 4,62 32,51; 56,5 56,96; 74,5 74,96; 41,24 56,24;"
    "42,47 56,47; 39,71 56,71; 74,24 95,24; 74,47 94,47; 74,71 96,71",
    "名": "42,4 28,22 10,36; 35,17 78,17 60,42 36,58 6,69; 29,32 44,46;"
    "34,60 86,60 86,93 34,93 34,60",
}


def can_write(text: str) -> bool:
    return text.isascii() or set(text) <= STROKES.keys()


def write(draw: ImageDraw, at: tuple[int, int], text: str, size: int, colour: str) -> None:
    """`at` is the left end of the baseline."""
    if text.isascii():
        draw.text(at, text, colour, _font(size), anchor="ls", stroke_width=size // 60)
        return
    left, baseline = at
    for place, character in enumerate(text):
        corner = (left + place * size, baseline - 0.8 * size)
        _draw_character(draw, corner, character, 0.9 * size, colour)


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def _draw_character(
    draw: ImageDraw, corner: tuple[float, float], character: str, side: float, colour: str
) -> None:
    left, top = corner
    width = round(side / 12)
    for stroke in STROKES[character].split(";"):
        pairs = (map(int, point.split(",")) for point in stroke.split())
        points = [(left + x * side / 100, top + y * side / 100) for x, y in pairs]
        draw.line(points, colour, width)
        for point in points:
            draw.circle(point, (width - 1) / 2, colour)

"""Draws the cells from which the photo reader learns, from open fonts alone."""

import re
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from games.engine.photos.cells import CELL, ink_of, scaled
from games.engine.photos.network import BY_HAND, TURNED
from games.engine.photos.outlines import Array

# Debian 12's packages, without their prefix "fonts-", and their fonts' licences.
PRINTED = {
    "adf-gillius": "GPL-2+ with font exception",
    "adf-universalis": "GPL-2+ with font exception",
    "b612": "OFL-1.1",
    "cabin": "OFL-1.1",
    "cantarell": "OFL-1.1",
    "clear-sans": "Apache-2.0",
    "crosextra-caladea": "Apache-2.0",
    "crosextra-carlito": "OFL-1.1",
    "dejavu-core": "Bitstream Vera",
    "dosis": "OFL-1.1",
    "firacode": "OFL-1.1",
    "go": "BSD-3-Clause",
    "inter": "OFL-1.1",
    "jetbrains-mono": "Apache-2.0",
    "jura": "OFL-1.1",
    "karla": "OFL-1.1",
    "lato": "OFL-1.1",
    "league-spartan": "OFL-1.1",
    "liberation2": "OFL-1.1",
    "manrope": "OFL-1.1",
    "open-sans": "Apache-2.0",
    "oxygen": "OFL-1.1",
    "paratype": "ParaType Free Font",
    "play": "OFL-1.1",
    "quicksand": "OFL-1.1",
    "roboto-unhinted": "Apache-2.0",
    "sil-andika": "OFL-1.1",
    "tuffy": "public domain",
    "urw-base35": "AGPL-3 with font exception",
    "yanone-kaffeesatz": "OFL-1.1",
}
HANDWRITTEN = {
    "breip": "OFL-1.0",
    "bwht": "OFL-1.1",
    "comic-neue": "OFL-1.1",
    "dancingscript": "OFL-1.1",
    "dkg-handwriting": "OFL-1.1",
    "humor-sans": "OFL-1.1",
    "kiloji": "BSD-3-Clause",
    "klee": "OFL-1.1",
    "kristi": "OFL-1.1",
    "rufscript": "GPL-3 with font exception",
    "seto": "OFL-1.1",
    "sjfonts": "GPL with font exception",
    "yusei-magic": "OFL-1.1",
}
# Slanted and hairline styles, and fonts without digits.
UNWANTED = re.compile(
    r"italic|oblique|ita\b|inclined|[57]6F|thin|hair|D050|Symbol|Z003|-ex\.", re.IGNORECASE
)

SHARES = {"blank": 22, "printed": 49, "by hand": 15, "turned": 12, "blot": 2}
SIDE = 2 * CELL  # cells are drawn large, and shrunk
BATCH = 500

Font = list[Image.Image]  # its digits 1 to 9, light on black and closely cropped


def load_fonts(folder: Path, package: str) -> list[Font]:
    paths = sorted((folder / f"fonts-{package}").rglob("*.[ot]tf"))
    fonts = [ImageFont.truetype(path, 72) for path in paths if not UNWANTED.search(path.name)]
    if not fonts:
        raise SystemExit(f"{folder} has no fonts-{package}.")
    return [[_glyph(font, digit) for digit in "123456789"] for font in fonts]


def _glyph(font: ImageFont.FreeTypeFont, digit: str) -> Image.Image:
    image = Image.new("L", (160, 160))
    ImageDraw.Draw(image).text((80, 80), digit, 255, font, "mm")
    return image.crop(image.getbbox())


@dataclass
class Sampler:
    printed: list[list[Font]]  # by package, so that a family of many weights counts once
    handwritten: list[list[Font]]
    random: Random

    def samples(self, count: int) -> tuple[Array, Array]:
        """Cells as the network sees them, and their classes."""
        inputs: list[Array] = []
        labels: list[int] = []
        for _ in range(count // BATCH):
            cells, strengths, classes = zip(*(self._sample() for _ in range(BATCH)), strict=True)
            ink = ink_of(np.array(cells, np.float32))
            inputs.append(scaled(ink, np.array(strengths)[:, None, None]).astype(np.float16))
            labels += classes
        return np.concatenate(inputs), np.array(labels)

    def _sample(self) -> tuple[Array, float, int]:
        random = self.random
        digit = random.randint(1, 9)
        kind = random.choices(list(SHARES), list(SHARES.values()))[0]
        if kind == "blank":
            label, ink = 0, self._blank()
        elif kind == "blot":
            # It could hide anything, and so the network learns to be unsure.
            label, ink = random.randint(0, 9), self._blot()
        elif kind == "by hand":
            label, ink = BY_HAND + digit, self._by_hand(digit)
        else:
            label, ink = digit, self._printed(digit)
        if kind == "turned":
            # Upside down, these still look like digits.
            angles = (90, 270) if digit in (1, 6, 8, 9) else (90, 180, 180, 270)
            label, ink = TURNED, ink.rotate(random.choice(angles))
        ink = ImageChops.lighter(ink, self._clutter())
        if random.random() < 0.15:
            ink = ImageChops.screen(ink, self._stains())
        if random.random() < 0.08:  # a shaken camera sees double
            ghost = ImageChops.offset(ink, random.randint(-4, 4), random.randint(-4, 4))
            ink = Image.blend(ink, ghost, random.uniform(0.2, 0.5))
        return *self._photograph(ink, digit), label

    def _glyph(self, digit: int) -> Image.Image:
        return self.random.choice(self.random.choice(self.printed))[digit - 1]

    def _printed(self, digit: int) -> Image.Image:
        random = self.random
        height = random.triangular(0.36, 0.86, 0.56)
        stretch, angle = random.uniform(0.82, 1.18), random.gauss(0, 1.8)
        ink = self._placed(self._glyph(digit), height, stretch, angle, 0.05)
        if height > 0.5 and random.random() < 0.1:  # ink spreads on newsprint
            ink = ink.filter(ImageFilter.MaxFilter(3))
        return _faded(ink, random.uniform(0.35, 1)) if random.random() < 0.15 else ink

    def _by_hand(self, digit: int) -> Image.Image:
        random = self.random
        glyph = random.choice(random.choice(self.handwritten))[digit - 1]
        height, stretch = random.uniform(0.45, 0.9), random.uniform(0.75, 1.4)
        if random.random() < 0.5:  # a ballpoint is finer than most of these fonts
            fine = glyph.filter(ImageFilter.MinFilter(3))
            glyph = fine if np.mean(np.asarray(fine)) > 0.45 * np.mean(np.asarray(glyph)) else glyph
        ink = self._placed(glyph, height, stretch, random.gauss(-4, 8), 0.07)
        # No hand writes a digit twice alike: each sixteenth of the cell is pulled its own way.
        step, pull = SIDE // 4, random.uniform(1.5, 3.5)
        knots = [
            [(x * step + random.gauss(0, pull), y * step + random.gauss(0, pull)) for x in range(5)]
            for y in range(5)
        ]
        pieces = [
            (
                (x * step, y * step, (x + 1) * step, (y + 1) * step),
                (*knots[y][x], *knots[y + 1][x], *knots[y + 1][x + 1], *knots[y][x + 1]),
            )
            for y, x in np.ndindex(4, 4)
        ]
        ink = ink.transform(ink.size, Image.Transform.MESH, pieces, Image.Resampling.BILINEAR)
        return _faded(ink, random.uniform(0.5, 1))

    def _placed(
        self, glyph: Image.Image, height: float, stretch: float, angle: float, stray: float
    ) -> Image.Image:
        high = round(height * SIDE)
        wide = max(3, min(round(glyph.width * high / glyph.height * stretch), SIDE - 10))
        ink = Image.new("L", (SIDE, SIDE))
        x, y = ((SIDE - each) / 2 + self.random.gauss(0, stray * SIDE) for each in (wide, high))
        y = min(max(y, 0), SIDE - high)
        ink.paste(glyph.resize((wide, high), Image.Resampling.BILINEAR), (round(x), round(y)))
        return ink.rotate(angle, Image.Resampling.BILINEAR)

    def _blank(self) -> Image.Image:
        """Empty, or with a player's notes or a crossword's number."""
        random = self.random
        ink = Image.new("L", (SIDE, SIDE))
        if random.random() < 0.4:
            font = random.choice(random.choice(self.printed))
            high, gap = random.randint(9, 17), random.randint(16, 21)
            digits = random.sample(range(9), random.choice((1, 1, 2, 2, 3, 3, 4, 5, 7, 9)))
            is_in_a_row = len(digits) <= 4 and random.random() < 0.3
            row = random.choice((-gap, 0))
            for place, digit in enumerate(digits):
                glyph = ImageOps.contain(font[digit], (high, high))
                x, y = (digit % 3 - 1) * gap, (digit // 3 - 1) * gap
                if is_in_a_row:
                    x, y = round((place - (len(digits) - 1) / 2) * high * 0.8), row
                ink.paste(glyph, ((SIDE - glyph.width) // 2 + x, (SIDE - high) // 2 + y))
        return _faded(ink, random.uniform(0.4, 1))

    def _blot(self) -> Image.Image:
        random = self.random
        ink = Image.new("L", (SIDE, SIDE))
        for _ in range(random.randint(1, 4)):
            spot = random.gauss(SIDE / 2, 4), random.gauss(SIDE / 2, 5)
            ImageDraw.Draw(ink).circle(spot, random.uniform(13, 21), random.randint(180, 255))
        return ink

    def _stains(self) -> Image.Image:
        random = self.random
        ink = Image.new("L", (SIDE, SIDE))
        for _ in range(random.randint(1, 6)):
            x, y = random.gauss(SIDE / 2, 14), random.gauss(SIDE / 2, 14)
            smear = x, y, random.gauss(x, 8), random.gauss(y, 8)
            ImageDraw.Draw(ink).line(smear, random.randint(30, 150), random.randint(3, 10))
        return ink.filter(ImageFilter.GaussianBlur(random.uniform(1.5, 3.5)))

    def _clutter(self) -> Image.Image:
        """The grid's lines, what shows through the paper, specks, creases and a cursor."""
        random = self.random
        ink = Image.new("L", (SIDE, SIDE))
        if random.random() < 0.25:
            glyph = ImageOps.mirror(self._glyph(random.randint(1, 9)))
            behind = self._placed(glyph, random.uniform(0.3, 0.9), 1, 0, 0.25)
            ink = _faded(behind.filter(ImageFilter.BoxBlur(1.5)), random.uniform(0.04, 0.22))
        draw = ImageDraw.Draw(ink)
        if random.random() < 0.08:
            y = random.uniform(0, SIDE)
            crease = 0, y, SIDE, random.gauss(y, 12)
            draw.line(crease, round(random.triangular(20, 190, 20)), random.randint(1, 6))
            ink = ink.rotate(random.choice((0, 90)))
            draw = ImageDraw.Draw(ink)
        if random.random() < 0.12:
            spot = random.uniform(0, SIDE), random.uniform(0, SIDE)
            draw.circle(spot, random.uniform(1, 4), random.randint(60, 255))
        if random.random() < 0.04:
            inset, radius = random.randint(1, 7), random.choice((0, 8, 28))
            box = inset, inset, SIDE - inset, SIDE - inset
            draw.rounded_rectangle(box, radius, None, random.randint(90, 255), random.randint(2, 5))
        dx, dy = random.gauss(0, 2.5), random.gauss(0, 2.5)
        for edge in (0, SIDE):
            x, y = edge + dx + random.gauss(0, 1.5), edge + dy + random.gauss(0, 1.5)
            for line in (
                (x, 0, x + random.gauss(0, 1.5), SIDE),
                (0, y, SIDE, y + random.gauss(0, 1.5)),
            ):
                draw.line(line, random.randint(50, 255), random.choice((1, 2, 2, 3, 4, 6, 9)))
        return ink

    def _photograph(self, ink: Image.Image, digit: int) -> tuple[Array, float]:
        """The cell in grey, and the strength that print has in such a picture."""
        random = self.random
        is_screen = random.random() < 0.3
        blur = random.uniform(0, 1.2) if is_screen else random.triangular(0.3, 4.4, 1.2)
        size = random.choice((14, 17, 20, 24, CELL, CELL, CELL, CELL))
        # Other digits of the grid are blurred too, and that weakens them.
        both = Image.merge("LA", (ink, self._placed(self._glyph(digit), 0.6, 1, 0, 0)))
        own, other = (
            np.asarray(band.filter(ImageFilter.GaussianBlur(blur)).resize((size, size))) / 255
            for band in both.split()
        )
        paper, contrast = random.uniform(60, 250), random.uniform(0.25, 0.95)
        light = self._light(size, is_screen=is_screen)
        grain = 0 if is_screen else random.triangular(0, 0.11, 0) * contrast * other.max()
        noise = np.random.default_rng(random.getrandbits(32)).normal(0, grain, own.shape)
        shades = paper * light * (1 - contrast * own + noise)
        if is_screen and random.random() < 0.3:
            shades = paper * (1 - contrast) + paper - shades
        image = Image.fromarray(shades.clip(0, 255).astype(np.uint8))
        if random.random() < 0.2:
            image = image.filter(ImageFilter.UnsharpMask(1.5, random.randint(40, 150), 0))
        if random.random() < 0.4:
            file = BytesIO()
            image.save(file, "JPEG", quality=random.randint(30, 90))
            image = Image.open(file)
        strength = contrast * other.max() * paper / (paper + 10) * random.uniform(0.8, 1.3)
        return np.asarray(image.resize((CELL, CELL))), strength

    def _light(self, size: int, *, is_screen: bool) -> Array:
        """A shadow's edge on paper, or on a screen a round highlight."""
        random = self.random
        x, y = np.meshgrid(*[np.linspace(-1, 1, size)] * 2)
        if is_screen:
            is_outside = np.hypot(x, y) > random.uniform(0.8, 1.2)
            return np.asarray(1 + is_outside * random.choice((0, 0, random.uniform(-0.7, 0.6))))
        edge = random.gauss(0, 2) * x + random.gauss(0, 2) * y + random.gauss(0, 1)
        return np.asarray(
            1 - random.choice((0.01, 0.02, 0.03, 0.05, 0.1, 0.3)) * (1 + np.tanh(edge))
        )


def _faded(ink: Image.Image, share: float) -> Image.Image:
    return Image.blend(Image.new("L", ink.size), ink, share)

"""The words on a link's picture need no font on the host, and a host may add one."""

from io import BytesIO
from pathlib import Path

import pytest
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import translation
from PIL import Image, ImageChops

from games.models import LevelName, Variant
from games.variants import RULES
from solves.pictures import MARGIN, WIDTH, font_for, kept_picture
from sudokusite import environment

NOTO = Path("/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc")


def name_box(name):
    """Where the name changes the picture, if anywhere."""
    pictures = (
        kept_picture(
            "https://example.org",
            "easy",
            "",
            "en",
            unranked=False,
            site_name=text,
            variant="classic",
        )
        for text in ("", name)
    )
    return ImageChops.difference(*(Image.open(BytesIO(png)) for png in pictures)).getbbox()


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_sites_own_font_has_every_word_of_a_picture(language):
    messages = ["Sudoku", "%(variant)s Sudoku", "Unranked", "Contest"]
    with translation.override(language):
        words = [*LevelName.labels, *Variant.labels, *RULES.values()]
        words = [*map(str, words), *map(translation.gettext, messages), "1234567890:"]
    assert [word for word in words if not font_for(word)] == []


def test_a_picture_carries_only_a_name_that_a_font_has_whole():
    assert name_box("W" * 40)[2] <= WIDTH - MARGIN + 2
    assert name_box("Cafe\N{COMBINING ACUTE ACCENT} Школа") is not None
    assert name_box("Maple 단풍") is None


@pytest.mark.skipif(not NOTO.exists(), reason="Debian has Noto Sans CJK in fonts-noto-cjk")
def test_the_hosts_font_draws_what_the_sites_own_lacks(monkeypatch, settings):
    monkeypatch.setenv("SUDOKU_PICTURE_FONT", f"{NOTO}#2")
    settings.SUDOKU_PICTURE_FONT = environment.picture_font()
    assert font_for("枫叶小学").getname()[0] == "Noto Sans CJK SC"
    assert name_box("단풍") is not None


@pytest.mark.parametrize("name", ["missing.ttf", "damaged.ttf"])
def test_a_font_that_cannot_be_read_is_named_at_the_start(monkeypatch, tmp_path, name):
    (tmp_path / "damaged.ttf").write_text("Not a font")
    monkeypatch.setenv("SUDOKU_PICTURE_FONT", str(tmp_path / name))
    with pytest.raises(ImproperlyConfigured, match=f"SUDOKU_PICTURE_FONT.*{name}"):
        environment.picture_font()

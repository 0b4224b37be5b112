"""Choosing a variant, and printing it, in Chromium."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from games.models import Game
from tests.browser.audit import audit

# The widest title takes two lines.
TITLE = "W" * 60


def test_a_variant_is_one_tap_from_home_and_its_game_one_more(page):
    page.goto("/")
    page.get_by_role("link", name="4×4").tap()
    page.wait_for_url("**/variants/4x4/")
    page.get_by_role("button", name="Easy").tap()
    expect(page.get_by_role("gridcell")).to_have_count(16)


@pytest.mark.parametrize(("variant", "count"), [("Killer", 2), ("4×4", 4), ("6×6", 6)])
def test_a_worksheet_has_its_pages_and_then_its_keys_on_a4_and_letter(page, variant, count):
    page.goto("/print/")
    page.get_by_role("link", name=variant).tap()
    page.wait_for_url("**/?variant=*")
    page.get_by_label(str(count), exact=True).check()
    page.get_by_role("spinbutton", name="Pages").fill("2")
    page.get_by_label("Title").fill(TITLE)
    page.get_by_label("A line for a name").check()
    page.get_by_role("button", name="Make the sheet").tap()
    page.get_by_role("button", name="Add the answers").click(delay=600)
    page.wait_for_url("**answers=1")
    expect(page.locator(".qr svg")).to_have_count(2 * count)
    page.wait_for_load_state()  # The QR codes arrive before the rest of the page.
    for paper in ("A4", "Letter"):
        printed = PdfReader(BytesIO(page.pdf(format=paper))).pages
        texts = ["".join(sheet.extract_text().split()) for sheet in printed]
        puzzles, keys = texts[:2], texts[2:]
        assert len(keys) == (1 if count == 2 else 2)
        assert all(TITLE in text and "Name" in text for text in puzzles)
        assert all("Answers" in text for text in keys)
        for game in Game.objects.all():
            assert game.code in "".join(puzzles)
            assert game.answer not in "".join(puzzles)
            assert game.answer in "".join(keys)
    if count == 2:
        audit(page, page.url)

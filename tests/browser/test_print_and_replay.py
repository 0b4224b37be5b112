import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from games.models import Game
from tests import factories
from tests.browser.audit import audit
from tests.browser.visitors import WIDEST_NAME, log_in


@pytest.mark.parametrize("count", [1, 2, 4, 6])
def test_a_sheet_is_one_page_of_whole_grids_on_a4_and_letter(page, count):
    page.goto("/print/")
    page.get_by_label(str(count), exact=True).check()
    page.get_by_role("button", name="Make the sheet").click()
    expect(page.locator(".qr svg")).to_have_count(count)
    for paper in ("A4", "Letter"):
        (sheet,) = PdfReader(BytesIO(page.pdf(format=paper))).pages
        text = "".join(sheet.extract_text().split())
        for game in Game.objects.all():
            assert game.puzzle.replace("0", "") in text
            assert game.code in text


def test_a_replay_is_scrubbed_and_stepped(page, live_server):
    player = factories.make_player(WIDEST_NAME)
    log_in(page, live_server, player)
    audit(page, f"/replay/{factories.solve(player, 44).pk}/")
    entered = page.get_by_role("gridcell", name=re.compile(r"column \d, \d$"))
    expect(entered).to_have_count(44)
    page.get_by_role("slider").fill("10500")
    expect(entered).to_have_count(10)
    page.get_by_role("button", name="Next move").click()
    expect(entered).to_have_count(11)
    expect(page.locator("#at")).to_have_text("0:11")


def test_the_print_and_daily_pages_pass_the_audit(page, live_server, player):
    log_in(page, live_server, player)
    page.goto("/daily/")
    page.get_by_role("button", name="Hard").click()
    page.wait_for_url("**/play/*/")
    for url in ("/daily/", "/leaderboards/?period=week", "/print/"):
        audit(page, url)
    page.get_by_role("button", name="Make the sheet").click()
    page.wait_for_url("**/sheet/**")
    audit(page, page.url)

"""Short screens and large fonts, in a race, whose ghost takes the most room."""

import pytest
from playwright.sync_api import expect

from solves.challenges import challenge_of
from tests.browser.audit import browser_font, set_language
from tests.browser.board import Board
from tests.browser.fit import SHORT, require_fit
from tests.factories import solve


@pytest.fixture(params=["en", "zh-hans"])
def race(request, page, player, game):
    page.goto(challenge_of(solve(player, 252, game)).get_absolute_url())
    set_language(page, request.param)
    page.get_by_role("button", name="Start").tap()
    board = Board(page)
    expect(page.locator("#ghost")).to_be_visible()
    return board


def test_the_board_and_every_key_fit_a_short_screen_and_a_large_font(race, page):
    def require_fit_everywhere():
        require_fit(page, SHORT)
        with browser_font(page, 32):
            require_fit(page, [(360, 640), (640, 360), (320, 453), (412, 420), (1440, 900)])

    page.context.set_offline(True)
    expect(page.locator("#message")).not_to_be_empty()
    require_fit_everywhere()
    page.context.set_offline(False)
    page.keyboard.press("h")
    race.dialog.locator("[value=yes]").tap()
    expect(page.locator("#hint")).to_be_visible()
    for _ in range(2):
        page.keyboard.press("h")
        require_fit_everywhere()

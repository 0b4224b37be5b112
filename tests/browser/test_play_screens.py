"""Short screens and large fonts, in a race, whose ghost takes the most room."""

import pytest
from playwright.sync_api import expect

from solves.challenges.racing import challenge_of
from tests.browser.audit import browser_font, set_language, text_faults
from tests.browser.board import Board
from tests.factories import solve

SHORT = [(320, 453), (412, 420), (320, 400), (360, 547), (375, 548), (500, 420), (480, 320)]
SHORT += [(568, 260), (640, 300)]
MISPLACED = """() => {
    const parts = [...document.querySelectorAll("#play :is(button, a.icon, #board, #ghost)")]
        .filter(node => node.checkVisibility() && !node.closest(".words"))
        .map(node => [node.id || node.ariaLabel || node.textContent, node.getBoundingClientRect()]);
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    return parts.filter(([, box]) =>
        box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
        || Math.min(box.width, box.height) < (box.width > 200 ? 18 : 24)
        || parts.some(([, other]) => other !== box && overlap(box, other))
    ).map(([name]) => name);
}"""
PAGE_SIZE = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"


@pytest.fixture(params=["en", "zh-hans"])
def race(request, page, player, game):
    page.goto(challenge_of(solve(player, 252, game)).get_absolute_url())
    set_language(page, request.param)
    page.get_by_role("button", name="Start").tap()
    board = Board(page)
    expect(page.locator("#ghost")).to_be_visible()
    return board


def require_fit(page, sizes):
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        found = page.evaluate(PAGE_SIZE), page.evaluate(MISPLACED), text_faults(page)
        assert found == ([width, height], [], []), (width, height)
        digit, count = (
            page.locator(f"[data-digit='1'] {tag}").bounding_box() for tag in ("b", "small")
        )
        # Side by side, they would read as one number.
        assert count["y"] >= digit["y"] + digit["height"] - 1 if digit else not count
        assert page.locator("#board").bounding_box()["width"] >= min(width, height) / 2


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

"""The sections, as a bar at the bottom of a phone's screen."""

from solves.challenges import challenge_of
from tests import factories
from tests.browser.audit import browser_font, set_language
from tests.browser.visitors import WIDEST_NAME


def bar(page):
    return page.get_by_role("navigation", name="Sections")


def bottom_of(locator):
    box = locator.bounding_box()
    return box["y"] + box["height"]


def test_the_bar_is_at_the_bottom_either_way_up_and_hides_nothing_that_has_the_focus(page):
    page.goto("/how-to-play/")
    for width, height in [(320, 568), (568, 320), (844, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        assert bottom_of(bar(page)) == height
        for link in bar(page).get_by_role("link").all():
            box = link.bounding_box()
            assert box["height"] >= 44
            assert 0 <= box["x"] <= width - box["width"] + 0.5
        for control in page.locator("main a, footer :is(a, button)").all():
            control.focus()
            assert bottom_of(control) <= bar(page).bounding_box()["y"]


def test_the_sections_stay_on_top_for_printing_a_large_font_a_keyboard_and_a_desktop(new_page):
    page = new_page()
    page.goto("/print/")
    assert bottom_of(bar(page)) < 150
    page.goto("/how-to-play/")
    with browser_font(page, 32):
        assert bottom_of(bar(page)) < page.get_by_role("main").bounding_box()["y"] + 1
    page.set_viewport_size({"width": 320, "height": 240})
    assert bottom_of(bar(page)) < 150
    page.set_viewport_size({"width": 1440, "height": 900})
    assert bottom_of(bar(page)) < 150


def test_start_shows_above_the_bar_on_a_killer_challenge(page):
    game = factories.make_game(variant="killer")
    challenge = challenge_of(factories.solve(factories.make_player(WIDEST_NAME), 600, game))
    for language in ("en", "zh-hans"):
        set_language(page, language)
        page.goto(challenge.get_absolute_url())
        start = page.locator("button[name=challenge]")
        assert bottom_of(start) <= page.get_by_role("navigation").first.bounding_box()["y"]

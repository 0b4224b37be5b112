"""Finding things on a phone: the bar of sections, the menu, and a leaderboard's filters."""

from playwright.sync_api import expect

from solves.challenges import challenge_of
from solves.models import Attempt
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


def test_the_sections_stay_on_top_for_a_large_font_a_keyboard_and_a_desktop(new_page):
    page = new_page()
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


def test_the_menu_leads_on_in_two_taps_and_the_bar_stays_where_it_is(page):
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto("/")
    place = bar(page).bounding_box()
    for name in ("Settings", "Print", "Contests", "My puzzles"):
        page.get_by_label("Menu").tap()
        link = page.get_by_role("banner").get_by_role("link", name=name)
        assert bottom_of(link) <= place["y"]
        link.tap()
        expect(page.get_by_role("heading", level=1)).to_have_text(name)
        assert bar(page).bounding_box() == place
        page.go_back()
        expect(link).to_be_hidden()


def test_a_double_tap_opens_the_menu_and_a_tap_beside_it_or_escape_only_closes_it(page):
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto("/")
    settings = page.get_by_role("link", name="Settings")
    master = page.get_by_role("button", name="Master").bounding_box()
    for _tap in range(2):
        page.get_by_label("Menu").dispatch_event(
            "click", {"detail": 1, "clientX": 290, "clientY": 25}
        )
    expect(settings).to_be_visible()
    page.touchscreen.tap(master["x"] + 20, master["y"] + 20)
    expect(settings).to_be_hidden()
    page.get_by_label("Menu").press("Enter")
    settings.press("Escape")
    expect(settings).to_be_hidden()
    expect(page.get_by_label("Menu")).to_be_focused()
    assert not Attempt.objects.exists()


def test_a_leaderboard_has_one_row_of_filters_and_its_first_row_in_sight(page):
    factories.solve(factories.make_player(WIDEST_NAME), 600, variant="diagonal")
    page.set_viewport_size({"width": 320, "height": 568})
    for language in ("zh-hans", "en"):
        set_language(page, language)
        for period in ("all", "day", "week", "month"):
            page.goto(f"/leaderboards/?variant=diagonal&period={period}")
            filters = page.locator("main summary").all()
            assert len({one.bounding_box()["y"] for one in filters}) == 1
            assert page.locator("tbody tr").first.bounding_box()["y"] <= 300
    filters[1].tap()
    page.get_by_role("link", name="Hard").tap()
    expect(page.locator("main summary")).to_have_text(["Diagonal", "Hard", "This month"])

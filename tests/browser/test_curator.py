from django.utils import timezone
from playwright.sync_api import expect

from games.models import Game
from leaderboards.models import BestTime
from ratings.suggestions import suggestions
from tests import factories
from tests.browser.visitors import WIDEST_NAME, log_in
from tests.factories import rules_of

TWO_PUZZLES_AND_A_BAD_LINE = b"""\
001000090028050100000007200000000003950400000100080500003700005000004720000009000
03000000601009208090007000000605030002004000050060000000080064000100002075000001
005060210300000067080000000000093000010005400007006050003002005640070000900300000
"""


def test_a_curator_does_a_days_work(new_page, live_server, curator, game, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    for _ in range(8):
        factories.solve(factories.make_player(), 1800, game=game)
    suggested = suggestions().get().suggested_level
    held = factories.solve(factories.make_player("Speedy"), 2, level="hard")
    page = new_page(viewport={"width": 1280, "height": 800})
    log_in(page, live_server, curator)
    assert not curator.user.is_superuser

    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).click()

    def open_card(name):
        page.goto("/admin/")
        page.get_by_role("link", name=name).first.click()

    open_card("Mislevelled games")
    press("Accept")
    assert Game.objects.values_list("level", "level_curated").get(pk=game.pk) == (suggested, True)

    page.goto("/admin/games/variantlevel/classic-easy/change/")
    page.locator("[name=blanks]").fill("42")
    press("Preview")
    assert rules_of("easy").blanks == 44
    press("Save")
    assert rules_of("easy").blanks == 42

    page.goto("/admin/curation/importjob/add/")
    file = {"name": "a.sdm", "mimeType": "text/plain", "buffer": TWO_PUZZLES_AND_A_BAD_LINE}
    page.locator("[name=file]").set_input_files(file)
    press("Preview")
    expect(page.get_by_text("80 cells, not 81")).to_be_visible()
    press("Import")
    expect(page.get_by_text("The import is done.")).to_be_visible()
    assert Game.objects.filter(seed="").count() == 2

    open_card("Solves to check")
    expect(page.get_by_role("row", name="Speedy")).to_contain_text("Faster than a person")
    press("Approve")
    assert BestTime.objects.filter(solve=held, leaderboard="hard:all", listed=True).exists()


def test_solves_are_checked_on_a_phone(new_page, live_server, curator, settings):
    settings.SUDOKU_MIN_MS_PER_CELL = 300
    held = factories.solve(factories.make_player(WIDEST_NAME), 2)
    page = new_page(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    log_in(page, live_server, curator)
    page.goto("/admin/solves/attempt/")
    row = page.get_by_role("row", name=WIDEST_NAME)
    buttons = row.get_by_role("button").all()
    facts = [row.get_by_text(text) for text in (str(timezone.localdate()), "Random game", "0:02")]
    assert len(buttons) == 4
    for part in (*buttons, *facts):
        box = part.last.bounding_box()
        assert 0 <= box["x"] < box["x"] + box["width"] <= 360
    assert min(button.bounding_box()["height"] for button in buttons) >= 44
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    row.get_by_role("button", name="Approve").tap()
    expect(page.get_by_text("Approved: the solve")).to_be_visible()
    assert BestTime.objects.filter(solve=held, listed=True).exists()


def test_a_decision_far_down_the_list_keeps_the_place(new_page, live_server, curator):
    for number in range(8):
        factories.solve(factories.make_player(f"Player{number}"), 300)
    page = new_page(viewport={"width": 320, "height": 568}, has_touch=True, is_mobile=True)
    log_in(page, live_server, curator)
    page.goto("/admin/solves/attempt/")
    expect(page.get_by_role("link", name="Show all")).to_have_count(0)
    expect(page.get_by_role("link", name="All solves")).to_be_in_viewport()
    page.get_by_role("link", name="All solves").tap()
    row = page.get_by_role("row", name="Player2")
    row.get_by_role("button", name="Approve").tap()
    expect(row.get_by_role("button", name="Undo")).to_be_in_viewport()
    expect(page.get_by_text("Approved: the solve by Player2")).to_be_in_viewport()

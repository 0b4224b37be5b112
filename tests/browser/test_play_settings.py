from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.playing import second_device
from tests.browser.settings import change

PREFERENCES = "**/me/preferences/"


def test_a_setting_applies_at_once_and_outlasts_a_bad_network(page, new_page):
    board = Board.start(page)
    page.route(PREFERENCES, lambda route: route.abort())
    change(board, "Dark", "Show the clock")
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    board.reload()
    expect(page.locator("#clock")).to_be_hidden()
    with page.expect_response(PREFERENCES):
        page.unroute(PREFERENCES)
    other = second_device(board, new_page).page
    expect(other.locator("html")).to_have_css("color-scheme", "dark")
    expect(other.locator("#clock")).to_be_hidden()


def test_each_highlight_turns_off_by_itself(page):
    board = Board.start(page)
    puzzle, blanks = board.read(), board.blanks()
    given = next(cell for cell in range(81) if puzzle[cell] != "0" and cell % 9 == blanks[0] % 9)
    board.note(blanks[-1], puzzle[given])
    board.enter(blanks[0], puzzle[given])
    marks = {
        "Row, column and box": ".peer",
        "Matching digits": ".same",
        "Matching notes": ".lit",
        "Digits that break a rule": ".clash",
    }
    for label, selector in marks.items():
        assert page.locator(selector).count()
        change(board, label)
        expect(page.locator(selector)).to_have_count(0)


def test_the_keypad_changes_side_in_landscape(new_page):
    board = Board.start(new_page(viewport={"width": 568, "height": 320}))
    assert board.key(1).bounding_box()["x"] > board.cell(8).bounding_box()["x"]
    change(board, "Left")
    assert board.key(3).bounding_box()["x"] < board.cell(0).bounding_box()["x"]
    assert board.page.evaluate("document.documentElement.scrollWidth") == 568


def save_in_settings(page, theme):
    page.goto("/settings/")
    page.get_by_label(theme).check()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()


def test_a_choice_left_unsent_gives_way_to_a_newer_one_in_the_settings(page):
    board = Board.start(page)
    game = page.url
    page.route(PREFERENCES, lambda route: route.abort())
    change(board, "Light", "Show the clock")
    save_in_settings(page, "Dark")
    Board.open(page, game)
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    expect(page.locator("#clock")).to_be_hidden()
    page.unroute(PREFERENCES)
    page.wait_for_function("() => localStorage.getItem('sudoku:1:preferences') === null")


def test_going_back_to_the_settings_undoes_no_choice_made_since(page):
    game = Board.start(page).page.url
    page.goto("/settings/")
    board = Board.open(page, game)
    with page.expect_response(PREFERENCES):
        change(board, "Show the clock")
    page.go_back()
    page.get_by_label("Dark").check()
    page.get_by_role("button", name="Save").tap()
    expect(page.get_by_text("Your settings are saved.")).to_be_visible()
    expect(page.get_by_label("Show the clock")).not_to_be_checked()
    expect(page.get_by_label("Dark")).to_be_checked()


def test_across_devices_the_newer_choice_stands_whatever_their_clocks_say(page, new_page):
    page.clock.set_system_time("2040-01-01")
    board = Board.start(page)
    other = second_device(board, new_page)
    page.route(PREFERENCES, lambda route: route.abort())
    change(board, "Light", "Left")
    with other.page.expect_response(PREFERENCES):
        change(other, "Dark")
    page.unroute(PREFERENCES)
    expect(page.locator("html")).to_have_css("color-scheme", "dark")
    stored = page.request.get("/api/v1/me/preferences/").json()
    assert (stored["theme"], stored["keypad_side"]) == ("dark", "left")


def test_a_choice_that_the_first_release_left_unsent_is_sent(page):
    board = Board.start(page)
    page.evaluate("""localStorage["sudoku:1:preferences"] = '{"theme":"dark"}'""")
    with page.expect_response(PREFERENCES) as sent:
        board.reload()
    assert sent.value.json()["theme"] == "dark"
    expect(page.locator("html")).to_have_css("color-scheme", "dark")

import pytest
from playwright.sync_api import expect

from tests.browser.audit import audit, audit_state
from tests.browser.board import Board
from tests.formats.puzzles import SOLO

# The 2 in row 2, column 2 was copied as a 3, which clashes with nothing.
PUZZLE = "001000090028050100000007200000000003950400000100080500003700005000004720000009000"
CLASH = "1" + PUZZLE[1:]
TYPO = PUZZLE[:10] + "3" + PUZZLE[11:]


def cell(page, row, column):
    return page.get_by_role("textbox", name=f"Row {row}, column {column}")


def digits(page):
    values = page.locator("[name=cell]").evaluate_all("all => all.map(input => input.value)")
    return "".join(value or "0" for value in values)


def grade(page):
    # Not any navigation, since the page also changes its own address as digits are typed.
    with page.expect_event("load"):
        page.get_by_role("button", name="Use this puzzle").click()


def graded_digits(page):
    grade(page)
    shown = page.get_by_role("table", name="Own puzzle").get_by_role("cell").all_inner_texts()
    return "".join(digit or "0" for digit in shown)


def test_a_puzzle_is_typed_in_graded_and_played(page):
    audit(page, "/own/")
    page.get_by_label("Row 1, column 1").click()
    page.keyboard.type(PUZZLE)
    page.get_by_role("button", name="Use this puzzle").click()
    page.wait_for_url("**/own/*/")
    audit(page, page.url)
    page.get_by_role("button", name="Start").click()
    assert Board(page).read() == PUZZLE


def test_a_small_grid_is_typed_in_and_a_pasted_killer_takes_its_place(page):
    page.goto("/own/")
    page.get_by_role("link", name="4×4").click()
    expect(page.get_by_role("gridcell")).to_have_count(16)
    cell(page, 1, 1).click()
    page.keyboard.type("3040000000000203")
    page.get_by_label("Or paste it").fill(SOLO["killer"])
    expect(page.get_by_role("gridcell")).to_have_count(81)
    expect(page.get_by_text("Each dashed cage adds up")).to_be_visible()
    grade(page)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Killer")


def test_a_paste_appears_with_its_clashes_and_the_mended_grid_is_graded(page):
    page.goto("/own/")
    page.get_by_label("Or paste it").fill(CLASH)
    marked = page.locator("[aria-invalid=true]")
    expect(marked).to_have_count(3)
    assert digits(page) == CLASH
    expect(cell(page, 6, 1)).to_have_attribute("aria-invalid", "true")
    cell(page, 1, 1).press("0")
    expect(marked).to_have_count(0)
    assert graded_digits(page) == PUZZLE


def test_clashes_are_marked_as_they_are_typed_without_the_server(page):
    page.goto("/own/")
    page.context.set_offline(True)
    cell(page, 1, 1).focus()
    page.keyboard.type("505")
    marked = page.locator("[aria-invalid=true]")
    expect(marked).to_have_count(2)
    expect(cell(page, 1, 3)).to_have_attribute("aria-invalid", "true")
    cell(page, 1, 3).press("6")
    expect(marked).to_have_count(0)


@pytest.mark.parametrize("script", [True, False])
def test_a_refused_paste_is_mended_in_the_grid(new_page, script):
    page = new_page(java_script_enabled=script)
    page.goto("/own/")
    page.get_by_label("Or paste it").fill(CLASH)
    grade(page)
    expect(cell(page, 1, 3)).to_have_attribute("aria-invalid", "true")
    cell(page, 1, 1).fill("")
    assert graded_digits(page) == PUZZLE


def test_a_paste_after_typing_is_graded(page):
    page.goto(f"/own/?digits={TYPO}")
    cell(page, 1, 1).press("5")
    page.get_by_label("Or paste it").fill(PUZZLE)
    assert graded_digits(page) == PUZZLE


def test_a_typo_that_clashes_with_nothing_is_suggested_and_typed_over(page):
    page.goto(f"/own/?digits={TYPO}")
    grade(page)
    audit_state(page)
    page.get_by_role("alert").get_by_role("link", name="Row 2, column 2").click()
    expect(cell(page, 2, 2)).to_be_focused()
    # A tap leaves a caret beside the digit, not a selection.
    page.keyboard.press("Home")
    page.keyboard.type("2")
    assert graded_digits(page) == PUZZLE


@pytest.mark.parametrize("refused", [False, True])
def test_the_digits_outlast_a_language_switch(page, refused):
    page.goto("/own/")
    cell(page, 1, 1).press("7")
    if refused:
        grade(page)
    cell(page, 1, 2).press("4")
    with page.expect_event("load"):
        page.get_by_role("button", name="简体中文").click()
    expect(page.get_by_role("button", name="就用这道题")).to_be_visible()
    assert digits(page) == "74".ljust(81, "0")


def test_the_digits_outlast_a_reload(page):
    page.goto("/own/")
    cell(page, 1, 1).press("7")
    page.wait_for_url("**/own/?digits=7*")
    page.reload()
    assert digits(page) == "7".ljust(81, "0")


def test_the_digits_can_be_edited_after_the_grade(page):
    page.goto(f"/own/?digits={TYPO}")
    grade(page)
    cell(page, 2, 2).press("2")
    grade(page)
    page.go_back()
    assert digits(page) == PUZZLE
    grade(page)
    with page.expect_event("load"):
        page.get_by_role("link", name="Edit the digits").click()
    cell(page, 1, 1).press("5")
    assert graded_digits(page) == "5" + PUZZLE[1:]


def test_each_size_keeps_its_digits_while_another_is_shown(page):
    def choose(name):
        with page.expect_event("load"):
            page.get_by_role("link", name=name).click()

    page.goto("/own/")
    cell(page, 1, 1).press("7")
    choose("6×6")
    cell(page, 1, 2).press("5")
    choose("4×4")
    choose("Classic")
    assert digits(page) == "7".ljust(81, "0")
    choose("6×6")
    assert digits(page) == "05".ljust(36, "0")

"""Asking for a branch while its code is still on its way, or twice over."""

import re

from playwright.sync_api import expect

PRESS_THEN_FOCUS = """async (cell, button) => {
    cell.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    button.focus();
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted, 50)));
}"""


def deal(page):
    page.set_viewport_size({"width": 1200, "height": 750})
    page.goto("/")
    page.get_by_role("button", name="Easy").click()
    expect(page.get_by_role("gridcell")).to_have_count(81)
    page.locator("#menu [name=marks]").dispatch_event("click")


def test_a_guess_made_before_the_branch_has_loaded_is_taken_back_with_it(page):
    held = []

    def hold(route):
        held.append(route)

    page.route(re.compile(r"/play/branch(\.\w+)?\.js"), hold)
    deal(page)
    with page.expect_request(re.compile(r"/play/branch(\.\w+)?\.js")):
        page.get_by_role("button", name="Branch", exact=True).click()
    page.get_by_role("gridcell", name="empty").first.click()
    page.keyboard.press("5")
    guess = page.get_by_role("gridcell", selected=True)
    expect(guess).to_have_accessible_name(re.compile(r"column \d, 5"))
    held[0].continue_()
    expect(guess).to_have_accessible_name(re.compile("in the branch"))
    page.get_by_role("button", name="Go back", exact=True).press("Enter")
    expect(guess).to_have_accessible_name(re.compile("empty"))


def test_asking_again_is_refused_only_once_a_digit_is_in_the_branch(page):
    deal(page)
    branch = page.get_by_role("button", name="Branch", exact=True)
    branch.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Try some digits.")
    branch.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Try some digits.")
    page.get_by_role("gridcell", name="empty").first.click()
    page.keyboard.press("5")
    branch.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("Keep this branch or go back first.")


def test_a_button_reached_just_after_a_cell_keeps_the_focus(page):
    deal(page)
    cells = page.get_by_role("gridcell")
    cells.first.click()
    branch = page.get_by_role("button", name="Branch", exact=True)
    cells.last.evaluate(PRESS_THEN_FOCUS, branch.element_handle())
    expect(cells.last).to_have_attribute("aria-selected", "true")
    expect(branch).to_be_focused()

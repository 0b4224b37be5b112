"""A killer's drill on a small phone."""

from playwright.sync_api import expect

from games.engine.drills import first_step
from progress.drills import position_of
from progress.models import Drill
from tests.browser.audit import audit_state


def test_a_killers_lesson_leads_to_a_drill_on_a_board_with_cages(page):
    page.goto("/learn/cage_combinations/")
    page.get_by_role("button", name="Start five drills").tap()
    expect(page.get_by_role("status")).to_contain_text("Drill 1 of 5")
    expect(page.get_by_role("gridcell", name="in a cage of sum")).to_have_count(81)
    cell, digit = first_step(position_of(Drill.objects.get())).eliminations[0]
    page.get_by_role("gridcell").nth(cell).tap()
    page.get_by_role("button", name=str(digit), exact=True).tap()
    expect(page.get_by_role("status")).to_contain_text("Right!")
    audit_state(page, one_screen=True)

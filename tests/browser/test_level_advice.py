from playwright.sync_api import expect

from games.engine.levels import RULES_OF
from games.stock import site_rules
from tests.browser.audit import audit_state
from tests.browser.visitors import log_in
from tests.curation.crowd import plant


def test_a_curator_goes_from_a_verdict_to_applied_advice_and_back(page, live_server, curator):
    plant({"easy": 60, "medium": 96, "hard": 100}, {"easy": 20, "medium": 55, "hard": 110}, "6x6")
    log_in(page, live_server, curator)
    page.goto("/admin/")
    page.get_by_role("link", name="Wrong steps between levels").tap()
    verdict = page.get_by_role("region", name="Are the levels right?")
    expect(verdict).to_contain_text("Hard takes only 1.04 times as long as Medium")
    audit_state(page)

    page.get_by_role("link", name="See how to mend it").tap()
    expect(page.get_by_role("row", name="Medium to hard")).to_contain_text("1.04")
    audit_state(page)
    page.get_by_role("button", name="Save these rules").tap()
    expect(verdict).to_contain_text("Medium to Hard: too early to tell.")
    assert site_rules("6x6") != RULES_OF["6x6"]

    page.get_by_role("link", name="Go back to the rules before it").tap()
    page.get_by_role("button", name="Save these rules").tap()
    expect(verdict).to_contain_text("too close")
    assert site_rules("6x6") == RULES_OF["6x6"]

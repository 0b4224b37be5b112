"""What a visitor sees while the gate is taken or a budget is spent."""

from playwright.sync_api import expect

from core import gate
from solves.models import Attempt
from tests.browser.audit import audit_state
from tests.budgets import gate_taken


def test_a_form_waits_its_turn_with_a_word_and_then_carries_on(page, monkeypatch):
    monkeypatch.setattr(gate, "MAX_WAIT_SECONDS", 0.01)
    page.goto("/print/?variant=4x4")
    page.get_by_label("Title").fill("Class 3")
    with gate_taken():
        page.get_by_role("button", name="Make the sheet").tap()
        expect(page.get_by_role("heading", name="Waiting for your turn")).to_be_visible()
    expect(page.get_by_role("heading", name="Class 3")).to_be_visible()


def test_the_waiting_page_is_accessible(page, monkeypatch):
    monkeypatch.setattr(gate, "MAX_WAIT_SECONDS", 0.01)
    monkeypatch.setattr(gate, "RETRY_SECONDS", 600)
    page.goto("/")
    with gate_taken():
        page.get_by_role("button", name="Easy").first.tap()
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
    audit_state(page)
    page.get_by_role("button", name="Try again").tap()
    expect(page.get_by_role("gridcell")).to_have_count(81)
    assert Attempt.objects.count() == 1

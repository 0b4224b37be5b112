"""What a visitor sees while the gate is taken or a budget is spent."""

from playwright.sync_api import expect

from core import gate
from core.limits import SMALL_WRITES
from solves.models import Attempt
from tests.browser.audit import audit_state
from tests.browser.board import Board
from tests.budgets import busy_once, gate_taken, spent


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


def test_a_refused_save_says_why_and_arrives_later(page):
    page.clock.install()
    board = Board.start(page)
    with spent(SMALL_WRITES):
        board.enter(board.blanks()[0], 1)
        expect(board.status).to_contain_text("Saving has to wait")
        board.press("Hint")
        expect(board.status).to_contain_text("You or your network asked a lot")
    page.clock.fast_forward("10:01")
    expect(board.status).to_have_text("Everything is saved.", use_inner_text=True)
    assert Attempt.objects.get().board == board.read()


def test_a_hint_that_got_no_turn_is_asked_for_again(page, monkeypatch):
    board = Board.start(page)
    board.press("Hint")
    with busy_once(page, monkeypatch):
        board.press("Use help")
    expect(page.locator("#hint")).to_be_visible()


def test_a_drill_that_got_no_turn_is_asked_for_again(page, monkeypatch):
    page.goto("/learn/x_wing/")
    page.get_by_role("button", name="Start five drills").tap()
    expect(page.get_by_role("status")).to_contain_text("Drill 1 of 5")
    page.get_by_role("button", name="Show me").tap()
    expect(page.get_by_role("button", name="Next drill")).to_be_visible()
    with busy_once(page, monkeypatch):
        page.get_by_role("button", name="Next drill").tap()
        expect(page.get_by_role("alert")).to_contain_text("Waiting for your turn")
    expect(page.get_by_role("status")).to_contain_text("Drill 2 of 5")

"""A game's review: its moments on the board, and stepping through to the end."""

import re

import pytest
from django.conf import settings
from playwright.sync_api import expect

from tests import factories
from tests.browser.audit import audit
from tests.browser.taps import stop_time
from tests.browser.visitors import WIDEST_NAME, log_in
from tests.budgets import busy_once
from tests.played_games import end, logical_moves, wrong


@pytest.fixture
def attempt(page, live_server):
    """A solve with a stall at each step beyond singles, and one mistake that stood for 7 s."""
    player = factories.make_player(WIDEST_NAME)
    log_in(page, live_server, player)
    game = factories.make_game("hard")
    moves = logical_moves(game, lambda _number, before: 90 if len(before) > 1 else 8)
    moves.insert(3, wrong(moves[3], moves[3]["t"] - 7000))
    return end(factories.start(player, game), moves, moves[-1]["t"])


def button(page, name):
    return page.get_by_role("button", name=name)


def test_a_stall_and_a_mistake_show_on_the_board_with_their_reasons(page, attempt):
    page.goto(f"/result/{attempt.pk}/")
    page.get_by_role("link", name="Review the game").tap()
    page.wait_for_url("**/review/*/")
    audit(page, page.url)
    board, explanation = page.get_by_role("grid"), page.get_by_role("region", name="Explanation")

    button(page, "Taken out after 0:07").tap()
    expect(explanation).to_contain_text("taken out after 0:07")
    expect(page.get_by_role("gridcell", name="wrong")).to_have_count(1)

    button(page, "Stuck for 1:30").first.tap()
    expect(explanation).to_contain_text("Stuck for 1:30")
    expect(page.locator("#board .step .removed").first).to_be_visible()
    expect(board).to_be_in_viewport(ratio=1)
    expect(explanation).to_be_in_viewport(ratio=0.99)

    timeline = page.get_by_role("slider", name="Timeline")
    timeline.tap(position={"x": timeline.bounding_box()["width"] - 2, "y": 20})
    expect(explanation.get_by_role("heading")).to_have_text("Solved")
    timeline.press("Home")
    timeline.press("ArrowRight")
    expect(timeline).to_have_attribute("aria-valuetext", re.compile(r"^0:08 · 1 of"))
    timeline.press("Shift+ArrowRight")
    expect(explanation).to_contain_text("0:25 · A mistake")


def test_a_position_is_stepped_through_to_the_end_after_the_network_failed(page, attempt):
    page.goto(f"/review/{attempt.pk}/#mistake-1")
    explanation = page.get_by_role("region", name="Explanation")
    page.context.set_offline(True)
    button(page, "Show steps").tap()
    expect(page.get_by_role("alert")).to_contain_text("did not load")
    page.context.set_offline(False)
    button(page, "Try again").tap()
    expect(explanation).to_contain_text("Wrong digits are taken out first")

    button(page, "Next position").tap()
    page.keyboard.press("ArrowRight")
    expect(explanation).to_contain_text("Step 2 of")
    button(page, "Previous position").tap()
    expect(explanation).to_contain_text("Step 1 of")
    expect(page.locator("#board .step .placed")).to_have_count(1)
    page.get_by_role("slider").press("End")
    assert "".join(page.get_by_role("gridcell").all_inner_texts()) == attempt.game.answer
    page.keyboard.press("Escape")
    expect(explanation).to_contain_text("A mistake")


def test_steps_that_got_no_turn_are_asked_for_again(page, attempt, monkeypatch):
    page.goto(f"/review/{attempt.pk}/")
    with busy_once(page, monkeypatch):
        button(page, "Show steps").tap()
    expect(page.get_by_role("region", name="Explanation")).to_contain_text("Step 1 of")


def test_a_double_tap_on_step_through_does_not_lead_straight_back(page, attempt):
    page.clock.install()
    page.goto(f"/review/{attempt.pk}/")
    stop_time(page)
    button(page, "Show steps").tap()
    button(page, "Back to the game").tap()
    expect(page.get_by_role("region", name="Explanation")).to_contain_text("Step 1 of")
    page.clock.run_for(500)
    button(page, "Back to the game").tap()
    expect(button(page, "Show steps")).to_be_visible()


def test_chinese_weekdays_stay_clear_of_the_profiles_calendar(page, attempt, live_server):
    page.context.add_cookies(
        [{"name": settings.LANGUAGE_COOKIE_NAME, "value": "zh-hans", "url": live_server.url}]
    )
    page.goto("/me/")
    monday = page.get_by_text("星期一", exact=True).bounding_box()
    assert monday["x"] + monday["width"] <= page.locator(".days.shade-0").bounding_box()["x"]

"""Relaxed play, help from an answer on the page, and how the board names its game."""

import re

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from accounts.models import Player
from solves.models import Attempt
from tests.browser.board import Board
from tests.browser.playing import age, answer_of, attempt_of, saved
from tests.browser.settings import SWITCH, change, switch, turn_relaxed_on

FORGET_LAST_SIGHT = """Object.keys(localStorage)
    .filter(key => key.endsWith(":seen"))
    .forEach(key => localStorage.removeItem(key))"""


@pytest.fixture
def relaxed(page):
    turn_relaxed_on(page)
    board = Board.start(page)
    expect(page.get_by_text("Relaxed", exact=True)).to_be_visible()
    return board


def enter_wrong_digit(board, cell):
    board.enter(cell, int(answer_of(board)[cell]) % 9 + 1)


def test_the_first_pause_offers_relaxed_play_once_and_it_begins_with_the_next_game(page):
    board = Board.start(page)
    with page.expect_response("**/me/preferences/"):
        board.press("Pause")
    expect(board.dialog).to_contain_text("In new games")
    board.press("Keep playing")
    board.reload()
    board.press("Pause")
    expect(board.dialog).to_contain_text("unranked")
    expect(board.dialog.get_by_role("checkbox")).to_have_count(0)
    board.press("Keep playing")
    board.press("Menu")
    board.tap(board.dialog.get_by_text("More", exact=True))
    with page.expect_response("**/me/preferences/"):
        board.dialog.get_by_role("checkbox", name=SWITCH).check()
    assert saved(board)["ranked"]
    with page.expect_navigation():
        board.press("New game: Easy")
    expect(page.get_by_text("Relaxed", exact=True)).to_be_visible()
    # The first game had no move, so it is not left behind.
    assert [attempt.relaxed for attempt in Attempt.objects.resumable()] == [True]
    assert Player.objects.get().preferences["relaxed"]


def test_a_relaxed_game_shows_a_wrong_digit_at_once_and_never_asks(relaxed, page):
    cell = relaxed.blanks()[0]
    enter_wrong_digit(relaxed, cell)
    expect(page.locator("#announcer")).to_contain_text("wrong")
    expect(relaxed.cell(cell)).to_have_class(re.compile("mistake"))
    change(relaxed, "In relaxed games, show wrong digits at once")
    expect(relaxed.cell(cell)).not_to_have_class(re.compile("mistake"))
    relaxed.press("Hint")
    expect(page.locator("#hint")).to_contain_text("is wrong")
    relaxed.press("Pause")
    relaxed.press("Resume")
    relaxed.wait_until_saved()
    age(relaxed, 600)
    page.evaluate(FORGET_LAST_SIGHT)
    relaxed.reload()
    expect(relaxed.dialog).to_have_count(0)
    assert relaxed.seconds() < 60


def test_with_no_network_help_checks_goes_back_and_reveals(relaxed, page):
    answer, (first, second, third, *_) = answer_of(relaxed), relaxed.blanks()
    page.wait_for_load_state("networkidle")
    page.context.set_offline(True)
    enter_wrong_digit(relaxed, first)
    relaxed.enter(second, answer[second])
    relaxed.choose("Check for mistakes")
    expect(relaxed.status).to_contain_text("crossed out: 1")
    relaxed.choose("Undo until no mistake is left")
    expect(relaxed.status).to_contain_text("Moves undone: 2")
    relaxed.tap_cell(third)
    relaxed.choose("Reveal a cell")
    expect(relaxed.cell(third)).to_have_text(answer[third])
    relaxed.press("Hint")
    expect(relaxed.cells.filter(has_text=re.compile(r"\d"))).to_have_count(
        81 - attempt_of(relaxed).game.blanks + 2
    )
    assert all(digit in ("0", right) for digit, right in zip(relaxed.read(), answer, strict=True))


def test_a_relaxed_player_can_rank_a_daily_and_its_board_names_the_day(page):
    turn_relaxed_on(page)
    page.goto("/daily/")
    page.get_by_role("checkbox", name="Play this one ranked").first.check()
    page.get_by_role("button", name=re.compile("^Easy")).first.click()
    board, today = Board(page), timezone.localdate()
    name = re.compile(rf"^Daily · {today:%b} {today.day}\b.* · Easy")
    expect(page.get_by_role("heading", level=1)).to_have_text(name)
    expect(page).to_have_title(name)
    assert saved(board)["ranked"]
    assert "answer" not in saved(board)


def test_a_key_says_what_its_count_is_and_escape_puts_a_tool_down(page):
    board = Board.start(page)
    digit = min("123456789", key=board.read().count)
    expect(board.key(digit)).to_contain_text(f"{9 - board.read().count(digit)} left")
    switch(board, "marks")
    board.press("Corner")
    corner = page.get_by_role("button", name="Corner", exact=True)
    expect(corner).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Escape")
    expect(corner).to_have_attribute("aria-pressed", "false")

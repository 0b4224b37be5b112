"""The clock and its news with the server stopped, through the real service worker."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from playwright.sync_api import expect

from accounts.models import Player
from accounts.preferences import change_preferences
from contests import hosting
from solves.models import Attempt
from tests.browser.audit import audit_state
from tests.browser.board import Board
from tests.browser.evening import Evening
from tests.browser.offline import (
    IS_READY,
    TYPE_IN,
    first_board,
    solve_from_stock,
    until,
)
from tests.browser.settings import turn_relaxed_on

# What a busy machine may add to a clock that really runs while the test does.
SLACK = 25
NOTE_STRAY_TAPS = """addEventListener("pointerdown", ({ target }) => {
    if (!target.closest("dialog")) sessionStorage.strayTap = target.tagName;
})"""


@pytest.fixture
def page(offline_page):
    return offline_page


def let_pass(page, seconds):
    """For the browser and the server alike, in steps that an open board takes for thought."""
    for step in [*[30] * (seconds // 30), seconds % 30]:
        Attempt.objects.update(clock_at=F("clock_at") - timedelta(seconds=step))
        page.context.clock.fast_forward(step * 1000)


def start(page, relaxed=False):
    page.context.clock.install()
    if relaxed:
        turn_relaxed_on(page)
    return first_board(page)


def close(board):
    """Gives another tab, and the time that the board showed."""
    other = board.page.context.new_page()
    board.page.wait_for_timeout(300)  # The clock is drawn five times a second.
    seconds = board.seconds()
    board.set_hidden(True)
    board.page.close()
    return other, seconds


@pytest.mark.parametrize("relaxed", [False, True])
def test_time_away_is_settled_though_home_sent_the_moves(page, server, relaxed):
    board = start(page, relaxed)
    let_pass(page, 24)
    server.stop()
    board.enter(board.blanks()[0], 5)
    page, left_at = close(board)
    let_pass(page, 100)
    server.start()
    page.goto("/")
    until(lambda: Attempt.objects.get().revision, page)
    page.get_by_role("link", name="Resume").click()
    board = Board(page)
    if not relaxed:
        expect(board.dialog).to_contain_text(re.compile(r"You were away for (1:[45]|2:0)"))
        board.press("Don’t count the break")
    board.wait_until_saved()
    expect(board.dialog).to_have_count(0)
    for seconds in (board.seconds(), Attempt.objects.get().elapsed_ms / 1000):
        assert left_at <= seconds < left_at + SLACK


def test_a_relaxed_game_opens_with_its_clock_as_it_was_left(page, server):
    board = start(page, relaxed=True)
    let_pass(page, 39)
    server.stop()
    board.press("Pause")
    let_pass(page, 75)
    board.press("Resume")
    let_pass(page, 37)
    board.enter(board.blanks()[0], 5)
    url = page.url
    page, left_at = close(board)
    assert 76 <= left_at < 76 + SLACK
    let_pass(page, 45)
    server.start()
    board = Board.open(page, url)
    board.wait_until_saved()
    for seconds in (board.seconds(), Attempt.objects.get().elapsed_ms / 1000):
        assert left_at <= seconds < left_at + SLACK


@pytest.mark.parametrize(("late", "choice"), [(35, "and stay ranked"), (90, "unranked")])
def test_a_finish_with_no_network_has_a_result_and_home_asks_about_it(page, server, late, choice):
    start(page)
    let_pass(page, 36)
    server.stop()
    page.evaluate(TYPE_IN, Attempt.objects.get().game.answer)
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    own = page.locator("#offline-time").inner_text()
    page.get_by_role("link", name="Home").click()
    expect(page.get_by_role("listitem").filter(has_text=own)).to_contain_text("Waiting to be sent")
    expect(page.get_by_role("link", name="Resume")).to_have_count(0)
    let_pass(page, late)
    server.start()
    page.goto("/")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(f"You solved it in {own}, but your finish arrived late.")
    expect(page.locator(".lead")).to_contain_text("Choose your time")
    if late == 35:
        audit_state(page)
        page.keyboard.press("Escape")
        expect(dialog).to_have_count(0)
        page.wait_for_timeout(500)
        expect(dialog).to_have_count(0)
        assert Attempt.objects.get().is_open
        page.reload()
    button = dialog.get_by_role("button", name=choice)
    chosen = re.search(r"\d+:\d\d", button.inner_text())[0]
    page.evaluate(NOTE_STRAY_TAPS)
    box = button.bounding_box()
    for _tap in range(2):
        page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(page.locator(".time.huge")).to_have_text(chosen)
    assert not page.evaluate("sessionStorage.strayTap")
    attempt = Attempt.objects.get()
    if choice == "unranked":
        assert (chosen, attempt.ranked) == (own, False)
        expect(page.get_by_text("Your finish arrived late")).to_be_visible()
        expect(page.get_by_text("paused")).to_have_count(0)
    else:
        assert attempt.ranked
        assert attempt.clock_ms >= (36 + late) * 1000


@pytest.mark.parametrize("sender", ["board", "home"])
def test_a_contests_solve_says_when_it_is_due_and_that_it_came_too_late(page, server, sender):
    evening = Evening(page)
    until(lambda: page.evaluate(IS_READY), page)
    server.stop()
    page.evaluate(TYPE_IN, evening.contest.game.answer)
    expect(evening.board.status).to_contain_text(re.compile(r"Get online by \d+:\d\d"))
    if sender == "home":
        page.context.clock.install()
        page.set_viewport_size({"width": 320, "height": 568})
        page.goto("/")
        expect(page.get_by_text(re.compile(r"online by \d+:\d\d"))).to_be_in_viewport()
        page.context.clock.fast_forward("03:00:00")
        expect(page.get_by_text("contest ended before your answer arrived")).to_be_visible()
    hosting.end(evening.host, evening.contest)
    server.start()
    news = "#contest-ended" if sender == "board" else "#left-here"
    expect(page.locator(news)).to_contain_text("contest ended before your answer arrived")
    if sender == "home":
        page.locator(news).get_by_role("link", name="View").click()
        page.wait_for_url("**/result/*/")
        expect(page.locator("#device-notice")).to_contain_text("You solved it in")
        page.goto("/", wait_until="networkidle")
        expect(page.locator(news)).to_have_count(0)


def test_a_start_whose_reply_never_comes_leaves_one_game_and_says_why(page, server):
    first_board(page)
    first = Attempt.objects.get()
    page.goto("/variants/4x4/")
    server.lose_replies()
    page.get_by_role("button", name=re.compile("^Easy")).first.click()
    page.wait_for_url("**/play/s-*/")
    expect(Board(page).status).to_contain_text("The site did not answer")
    until(lambda: Attempt.objects.count() == 2, page)
    server.stop()
    server.start()
    page.goto("/")
    until(lambda: list(Attempt.objects.resumable()) == [first], page)
    expect(page.get_by_role("link", name="Resume")).to_have_count(1)


def test_the_offline_home_notices_the_site_and_says_that_its_games_arrived(page, server):
    first_board(page)
    server.stop()
    solve_from_stock(page, "Easy · 4")
    page.goto("/")
    expect(page.get_by_text("You are offline")).to_be_visible()
    other = page.context.new_page()
    other.goto("/how-to-play/")
    expect(other.get_by_role("heading", name="This needs the network")).to_be_visible()
    other.wait_for_timeout(300)  # It has to find the site gone first.
    server.start()
    expect(other.locator("html:not([data-shell])")).to_be_attached()
    expect(page.get_by_role("heading", name="Your games are saved on the site")).to_be_visible()
    expect(page.get_by_text("You are offline")).to_have_count(0)
    page.get_by_role("link", name="View").click()
    page.wait_for_url(f"**/result/{Attempt.objects.solved().get().pk}/")


def test_a_board_from_the_device_takes_new_settings_as_soon_as_the_server_answers(page, server):
    first_board(page)
    server.stop()
    change_preferences(Player.objects.get(), {"show_clock": False, "theme": "dark"}, None)
    page.reload()
    expect(page.get_by_role("timer")).to_be_visible()
    server.start()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.get_by_role("timer")).to_be_hidden()


@pytest.mark.parametrize("left_open", ["result", "board"])
def test_a_finish_is_sent_though_another_tab_has_its_board(page, server, left_open):
    first_board(page)
    other = Board.open(page.context.new_page(), page.url)
    until(lambda: len(page.evaluate("navigator.locks.query()")["held"]) == 2, page)
    other.set_hidden(left_open == "result")
    server.stop()
    page.evaluate(TYPE_IN, Attempt.objects.get().game.answer)
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    if left_open == "result":
        # A tab in the background may be frozen.
        other.page.evaluate("navigator.locks.request = async () => true; 0")
    else:
        page.close()
        page = other.page
    server.start()
    until(lambda: Attempt.objects.get().completed_ms, page)
    expect(page.locator("html:not([data-shell]) .time.huge, #late-title")).to_be_visible()


def test_a_ranked_finish_is_sent_though_a_game_from_the_stock_has_to_wait(page, server):
    first_board(page)
    server.stop()
    page.evaluate(TYPE_IN, Attempt.objects.get().game.answer)
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    solve_from_stock(page, "Easy · 4")
    page.context.route("**/offline-games/", lambda route: route.fulfill(status=429, json={}))
    server.start()
    page.goto("/")
    until(lambda: Attempt.objects.get().completed_ms, page)

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.board import AFTER_PAINT, Board
from tests.browser.playing import age, answer_of, saved, second_device

HOUR = 3600
CHOICES = [("Count the break", True), ("Don’t count the break", False)]


@pytest.fixture
def board(page):
    page.clock.install()
    return Board.start(page)


def let_pass(board, seconds):
    age(board, seconds)
    board.page.clock.fast_forward(seconds * 1000)


def think(board, seconds):
    """Time passes with the page's timers running."""
    for _ in range(seconds // 30):
        let_pass(board, 30)


def test_a_pause_warns_first_then_hides_the_digits_and_stops_the_clock_offline_too(board):
    board.press("Pause")
    expect(board.dialog).to_contain_text("unranked")
    board.press("Keep playing")
    assert saved(board)["ranked"]
    board.page.context.set_offline(True)
    board.press("Pause")
    board.press("Pause")
    expect(board.cell(0)).to_be_hidden()
    stopped_at = board.seconds()
    let_pass(board, HOUR)
    assert board.seconds() == stopped_at
    board.press("Resume")
    board.page.context.set_offline(False)
    board.wait_until_saved()
    attempt = saved(board)
    assert (attempt["status"], attempt["ranked"]) == ("playing", False)
    assert attempt["elapsed_ms"] < HOUR * 1000 / 2


@pytest.mark.parametrize("offline", [False, True])
def test_six_minutes_of_thought_stay_ranked_and_ask_nothing(board, offline):
    board.page.context.set_offline(offline)
    think(board, 360)
    board.enter(board.blanks()[0], 5)
    board.page.context.set_offline(False)
    board.wait_until_saved()
    assert board.seconds() >= 360
    assert saved(board)["ranked"]
    expect(board.dialog).to_have_count(0)


def test_a_reload_after_long_thought_asks_nothing(board):
    think(board, 360)
    board.reload()
    assert board.seconds() >= 360
    expect(board.dialog).to_have_count(0)


@pytest.mark.parametrize(("choice", "kept"), CHOICES)
def test_after_an_hour_hidden_the_player_chooses(board, choice, kept):
    think(board, 120)
    board.set_hidden(True)
    let_pass(board, HOUR)
    board.set_hidden(False)
    expect(board.dialog).to_contain_text("You were away for 1:00:")
    board.press(choice)
    board.enter(board.blanks()[0], 5)
    board.wait_until_saved()
    attempt = saved(board)
    assert attempt["ranked"] == kept
    for seconds in (attempt["elapsed_ms"] / 1000, board.seconds()):
        assert seconds >= 120
        assert (seconds > HOUR) == kept


def test_a_digit_that_comes_before_the_question_is_told_to_wait(board):
    cell = board.blanks()[0]
    board.set_hidden(True)
    let_pass(board, HOUR)
    board.page.route("**/api/v1/attempts/*/", lambda _route: None)
    board.page.evaluate("setTimeout = () => {}; 0")  # The wait for the server does not end.
    board.set_hidden(False)
    board.enter(cell, 5)
    expect(board.status).to_contain_text("One moment, then try that again.")
    assert cell in board.blanks()


def test_another_device_asks_about_the_time_closed_until_it_is_answered(board, new_page):
    age(board, HOUR)
    other = second_device(board, new_page)
    other.reload()
    other.press("Count the break")
    other.enter(other.blanks()[0], 5)
    other.reload()
    expect(other.dialog).to_have_count(0)


def test_another_device_knows_when_the_board_was_left_however_long_ago_it_saved(board, new_page):
    think(board, 360)
    with board.page.expect_response("**/moves/"):
        board.set_hidden(True)
    age(board, 120)
    expect(second_device(board, new_page).dialog).to_contain_text("You were away for 2:")


@pytest.mark.parametrize("hours", [-1, 1])
def test_a_wrong_device_clock_does_not_move_the_game_clock(board, hours):
    think(board, 120)
    board.set_hidden(True)
    board.page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=hours))
    with board.page.expect_response("**/api/v1/attempts/*/"):
        board.set_hidden(False)
    board.enter(board.blanks()[0], 5)
    assert 120 <= board.seconds() < HOUR / 2
    expect(board.dialog).to_have_count(0)


@pytest.mark.parametrize(("choice", "kept"), [("and stay ranked", True), ("unranked", False)])
def test_a_late_finish_keeps_its_time_on_show_and_lets_the_player_choose(board, choice, kept):
    answer = answer_of(board)
    board.page.context.set_offline(True)
    board.type_in(answer, board.blanks())
    expect(board.key(1)).to_be_disabled()
    board.page.evaluate(AFTER_PAINT)  # The stopped clock is drawn only then.
    finished_at = board.seconds()
    board.set_hidden(True)
    let_pass(board, HOUR)
    board.set_hidden(False)
    assert board.seconds() == finished_at
    board.page.context.set_offline(False)
    expect(board.dialog).to_contain_text("your finish arrived late")
    if kept:  # Dismissing the question only puts it off.
        board.page.keyboard.press("Escape")
        expect(board.dialog).to_have_count(0)
        expect(board.dialog).to_contain_text("your finish arrived late")
    board.tap(board.dialog.get_by_role("button", name=choice))
    board.wait_for_result()
    attempt = saved(board)
    assert (attempt["ranked"], attempt["elapsed_ms"] > HOUR * 1000) == (kept, kept)


def test_a_finished_time_is_the_same_after_a_minute_hidden(board, page):
    board.type_in(answer_of(board), board.blanks())
    board.wait_for_result()
    time = page.locator(".time.huge")
    shown = time.inner_text()
    board.set_hidden(True)
    let_pass(board, 90)
    board.set_hidden(False)
    expect(time).to_have_text(shown)
    page.reload()
    expect(time).to_have_text(shown)

import re

import pytest
from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.playing import answer_of, saved

CHECK = "Check for mistakes"
GO_BACK = "Undo until no mistake is left"


@pytest.fixture
def board(page):
    return Board.start(page)


def take_hint(board):
    board.press("Hint")
    expect(board.dialog).to_contain_text("unranked")
    board.press("Use help")
    expect(board.page.locator("#hint")).to_be_visible()


def test_a_hint_says_where_then_why_then_makes_the_move(board, page):
    blanks = board.blanks()
    take_hint(board)
    assert (page.locator(".peer").count(), page.locator(".target").count()) == (9, 0)
    board.press("Show why")
    expect(page.get_by_role("link", name="Learn it")).to_be_visible()
    board.press("Show the move")
    expect(page.locator(".target")).to_have_count(1)
    board.press("Make the move")
    (cell,) = set(blanks) - set(board.blanks())
    assert board.read()[cell] == answer_of(board)[cell]
    expect(board.key(1)).to_be_visible()


@pytest.mark.parametrize("item", [None, CHECK, GO_BACK])
def test_declining_the_warning_keeps_the_game_ranked(board, item):
    if item:
        board.choose(item)
    else:
        board.press("Hint")
    expect(board.dialog).to_contain_text("unranked")
    board.press("Keep playing")
    assert saved(board)["ranked"]


def test_a_hint_points_at_a_digit_entered_just_before(board, page):
    cell = board.blanks()[-1]
    board.enter(cell, int(answer_of(board)[cell]) % 9 + 1)
    take_hint(board)
    expect(page.locator("#hint")).to_contain_text("is wrong")


def test_a_hint_then_a_reload_is_unranked_and_no_personal_best(board, page):
    take_hint(board)
    board.reload()
    board.type_in(answer_of(board), board.blanks())
    board.wait_for_result()
    expect(page.get_by_text("You used help.")).to_be_visible()
    expect(page.get_by_text("Personal best")).to_have_count(0)


def test_offline_a_hint_says_that_it_needs_the_network(board, page):
    page.context.set_offline(True)
    board.press("Hint")
    expect(board.status).to_contain_text("offline. Help needs a connection")
    expect(page.locator("#hint")).to_be_hidden()


def test_a_check_crosses_out_wrong_digits_until_they_change(board, page):
    answer, (right, wrong) = answer_of(board), board.blanks()[:2]
    board.enter(right, answer[right])
    board.enter(wrong, int(answer[wrong]) % 9 + 1)
    board.choose(CHECK)
    board.press("Use help")
    expect(board.status).to_contain_text("crossed out: 1")
    expect(board.cell(wrong)).to_have_accessible_name(re.compile("wrong$"))
    expect(page.locator(".mistake")).to_have_count(1)
    board.enter(wrong, answer[wrong])
    expect(page.locator(".mistake")).to_have_count(0)
    board.choose(CHECK)
    expect(board.status).to_contain_text("No mistakes")
    assert not saved(board)["ranked"]


def test_going_back_undoes_the_first_mistake_and_all_after_it(board):
    answer, (before, wrong, after) = answer_of(board), board.blanks()[:3]
    board.enter(before, answer[before])
    sound = board.read()
    board.enter(wrong, int(answer[wrong]) % 9 + 1)
    board.enter(after, answer[after])
    board.choose(GO_BACK)
    board.press("Use help")
    expect(board.status).to_contain_text("Moves undone: 2")
    board.wait_until_saved()
    attempt = saved(board)
    assert (board.read(), attempt["board"], attempt["ranked"]) == (sound, sound, False)


def test_a_game_solved_by_hints_alone_is_unranked(board, page):
    take_hint(board)
    for left in reversed(range(len(board.blanks()))):
        expect(page.locator("#hint")).to_be_visible()
        for key in "hhh" + "h" * bool(left):
            page.keyboard.press(key)
    board.wait_for_result()
    expect(page.get_by_text("You used help.")).to_be_visible()
    expect(page.get_by_text("Personal best")).to_have_count(0)


def ask_for(board, call):
    if call == "hint":
        board.press("Hint")
    else:
        board.choose(CHECK)


def expect_answer(board, call):
    if call == "hint":
        expect(board.page.get_by_role("heading", name="Where to look")).to_be_visible()
    else:
        expect(board.status).to_contain_text("No mistakes")
    expect(board.page.get_by_text("Unranked", exact=True)).to_be_visible()


def hold_first(board, call):
    """Ask for help, and give the request, which has reached neither the server nor its end."""
    held = []

    def hold(route):
        held.append(route)

    board.page.route(f"**/{call}/", hold, times=1)
    ask_for(board, call)
    with board.page.expect_request(f"**/{call}/"):
        board.press("Use help")
    expect(board.status).to_contain_text("Getting help")
    return held[0]


@pytest.mark.parametrize("call", ["hint", "check"])
def test_slow_help_shows_that_it_is_waiting_and_outlasts_a_note(board, call):
    request = hold_first(board, call)
    cell = board.blanks()[-1]
    board.note(cell, 3)
    expect(board.status).to_contain_text("Getting help")
    request.continue_()
    expect_answer(board, call)
    board.wait_until_saved()
    assert saved(board)["notes"][cell] == [3]


def test_a_digit_entered_meanwhile_gets_a_hint_about_the_new_board(board, page):
    request = hold_first(board, "hint")
    cell = board.blanks()[-1]
    board.enter(cell, int(answer_of(board)[cell]) % 9 + 1)
    request.continue_()
    expect(page.locator("#hint")).to_contain_text("is wrong")


@pytest.mark.parametrize("call", ["hint", "check"])
def test_help_whose_reply_is_lost_still_comes_with_the_true_ranking(board, call):
    request = hold_first(board, call)
    assert request.fetch().ok
    request.abort()
    expect_answer(board, call)


@pytest.mark.parametrize(("call", "down"), [("hint", "**/*"), ("check", "**/api/**")])
def test_with_the_server_down_help_says_so_before_asking_and_works_later(board, page, call, down):
    page.route(down, lambda route: route.abort())
    ask_for(board, call)
    expect(board.status).to_contain_text("Help needs a connection")
    expect(board.dialog).to_have_count(0)
    page.unroute(down)
    assert saved(board)["ranked"]
    ask_for(board, call)
    board.press("Use help")
    expect_answer(board, call)

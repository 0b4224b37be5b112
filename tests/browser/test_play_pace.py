"""Moves wait for the server's pace, and nothing is lost by it."""

import pytest
from playwright.sync_api import Route, expect

from tests.browser.board import Board
from tests.browser.evening import Evening
from tests.browser.offline import first_board, until
from tests.browser.playing import answer_of, attempt_of, saved


@pytest.fixture
def board(page, set_pace):
    set_pace(60_000)
    return with_a_move_waiting(Board.start(page))


def with_a_move_waiting(board):
    first, second = board.blanks()[:2]
    answer = answer_of(board)
    board.enter(first, answer[first])
    board.wait_until_saved()
    board.enter(second, answer[second])
    board.page.wait_for_timeout(200)
    assert attempt_of(board).change_count == 1
    return board


def test_moves_gather_in_one_save_with_no_warning(page, set_pace):
    set_pace(60_000)
    page.clock.install()
    board = with_a_move_waiting(Board.start(page))
    board.note(board.blanks()[0], 1, 2)
    expect(page.locator("#message")).to_be_empty()
    assert attempt_of(board).revision == 1
    page.clock.fast_forward(59_000)
    board.wait_until_saved()
    assert (saved(board)["revision"], len(saved(board)["moves"])) == (2, 4)


def may_wait(request):
    return "sudoku-may-wait" in request.headers


def pause(board):
    board.press("Pause")
    board.press("Pause")


WAYS_ON = {
    "hidden": lambda board: board.set_hidden(True),
    "left": lambda board: board.page.goto("/about/"),
    "closed": lambda board: board.page.close(run_before_unload=True),
    "help": lambda board: board.press("Hint"),
    "paused": pause,
    "solved": lambda board: board.type_in(answer_of(board), board.blanks()),
}


@pytest.mark.parametrize("way", WAYS_ON)
def test_waiting_moves_go_at_once(board, way):
    attempt, other = attempt_of(board), board.page.context.new_page()
    WAYS_ON[way](board)
    until(lambda: attempt.refresh_from_db() or attempt.change_count > 1, other)


def test_the_link_home_waits_for_the_moves(board):
    attempt, counts = attempt_of(board), []

    def count_moves(route):
        attempt.refresh_from_db()
        counts.append(attempt.change_count)
        route.continue_()

    board.page.route("/", count_moves)
    board.page.get_by_role("link", name="Home").tap()
    board.page.wait_for_url("/")
    assert counts == [2]


def test_no_move_waits_as_a_contest_closes(page, set_pace):
    set_pace(3_600_000)
    page.clock.install()
    board = with_a_move_waiting(Evening(page).board)
    with page.expect_request("**/moves/") as save:
        page.clock.fast_forward(1000 * (board.seconds() - 10))
    assert not may_wait(save.value)
    until(lambda: attempt_of(board).change_count == 2, page)


def test_a_device_that_cannot_store_sends_each_move(board):
    board.page.evaluate("Storage.prototype.setItem = () => { throw new Error('full') }; 0")
    board.enter(board.blanks()[0], 1)
    until(lambda: attempt_of(board).change_count == 3, board.page)


def test_a_killed_tabs_moves_arrive_on_the_next_visit(offline_page, set_pace):
    set_pace(60_000)
    board = with_a_move_waiting(first_board(offline_page))
    attempt, context = attempt_of(board), offline_page.context
    # A killed tab gets no last request out.
    offline_page.evaluate("window.fetch = () => new Promise(() => {}); 0")
    offline_page.close()
    attempt.refresh_from_db()
    assert attempt.change_count == 1
    page = context.new_page()
    page.goto("/")
    until(lambda: attempt.refresh_from_db() or attempt.change_count == 2, page)


def test_a_busy_site_gets_moves_a_turn_later_and_a_leave_soon(page, set_pace):
    def refuse_the_next_save(seconds):
        busy = {"status": 429, "json": {"code": "busy"}, "headers": {"Retry-After": str(seconds)}}
        page.route("**/moves/", lambda route: route.fulfill(**busy), times=1)
        return page.expect_response("**/moves/")

    set_pace(8_000)
    page.clock.install()
    board, asked = with_a_move_waiting(Board.start(page)), []
    page.on("request", lambda sent: "/api/" in sent.url and asked.append(may_wait(sent)))
    with refuse_the_next_save(20):
        page.clock.fast_forward(8_000)
    page.wait_for_timeout(200)
    page.clock.run_for(10_000)
    expect(page.locator("#message")).to_be_empty()
    assert asked == [True]
    page.clock.fast_forward(15_000)
    board.wait_until_saved()

    board.enter(board.blanks()[0], 1)
    with refuse_the_next_save(1):
        board.set_hidden(True)
    board.wait_until_saved()
    assert (asked, attempt_of(board).change_count) == ([True, True, False, False], 3)


@pytest.fixture
def held(page, set_pace):
    """A board, and the route of its save that may wait, which the server has yet to answer."""
    set_pace(20_000)
    page.clock.install()
    board, routes = with_a_move_waiting(Board.start(page)), []
    page.route("**/moves/", lambda route: route.continue_() if routes else routes.append(route))
    page.clock.fast_forward(20_000)
    until(lambda: routes, page)
    assert may_wait(routes[0].request)
    return board, routes[0]


def refuse(route):
    route.fulfill(status=429, json={"code": "busy"}, headers={"Retry-After": "600"})


def test_a_finish_does_not_wait_for_the_turn_of_a_save_that_is_refused_meanwhile(page, held):
    (board, route), marks = held, []
    page.on("request", lambda sent: "/api/" in sent.url and marks.append(may_wait(sent)))
    board.type_in(answer_of(board), board.blanks())
    refuse(route)
    board.wait_for_result()
    assert marks[:2] == [False, False]


@pytest.mark.parametrize("answer", [refuse, Route.continue_])
def test_a_leave_does_not_wait_for_a_save_that_may_be_refused(page, held, answer):
    board, route = held
    board.enter(board.blanks()[0], 1)
    board.set_hidden(True)
    until(lambda: attempt_of(board).change_count == 3, page)
    assert not route.request.failure  # So they did not come by a retry.
    answer(route)
    board.wait_until_saved()
    assert len(saved(board)["moves"]) == 3
    expect(page.locator("#message")).to_be_empty()

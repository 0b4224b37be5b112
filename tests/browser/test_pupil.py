"""A pupil's pages, and a tablet that two of them share."""

import re

import pytest
from playwright.sync_api import expect

from solves.models import Attempt
from tests.browser.audit import audit
from tests.browser.board import AFTER_PAINT, Board
from tests.browser.offline import IS_READY, until
from tests.browser.playing import age, attempt_of
from tests.classroom import Classroom

HOUR = 3600
RANKING = re.compile("rank|leaderboard|relaxed", re.IGNORECASE)


@pytest.fixture
def room(live_server):
    made = Classroom("Ada", "Ben")
    made.games = made.set_work().collection.games()
    return made


def log_in(page, pupil):
    page.get_by_label("The code on your card").fill(pupil.code)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_role("heading", level=1)).to_have_text(pupil.member.username)


def start_work(page, pupil):
    page.goto("/pupil/")
    log_in(page, pupil)
    expect(page.get_by_role("button", name="Not you?")).to_be_in_viewport(ratio=1)
    page.get_by_role("button", name="Start puzzle 1").click()
    return Board(page)


def require_no_ranking(board):
    board.press("Menu")
    board.tap(board.dialog.get_by_text("More", exact=True))
    assert not RANKING.search(board.page.locator("body").inner_text())
    board.press("Back to the game")


def test_classwork_is_sent_promptly_and_never_speaks_of_ranking(page, room):
    board, answer = start_work(page, room.pupils["Ada"]), room.games[0].answer
    with page.expect_request("**/moves/") as save:
        board.fill(answer, board.blanks()[:1])
    assert "sudoku-may-wait" not in save.value.headers
    board.press("Pause")
    board.press("Resume")
    require_no_ranking(board)
    board.solve(answer)
    expect(page.get_by_role("button", name="Start puzzle 2")).to_be_in_viewport()
    audit(page, page.url)
    audit(page, "/")
    page.set_viewport_size({"width": 320, "height": 568})
    page.set_viewport_size({"width": 1200, "height": 900})
    page.get_by_role("button", name="Start puzzle 2").click()
    Board(page).press("Hint")
    expect(page.locator("#hint")).to_be_visible()


def test_a_break_and_a_late_finish_are_taken_off_unasked(page, room):
    def stay_away():
        board.set_hidden(True)
        age(board, HOUR)
        page.clock.fast_forward(HOUR * 1000)
        board.set_hidden(False)

    page.clock.install()
    board = start_work(page, room.pupils["Ada"])
    stay_away()
    until(lambda: not attempt_of(board).ranked, page)
    board.solve(room.games[0].answer)
    page.get_by_role("button", name="Start puzzle 2").click()
    board = Board(page)
    page.context.set_offline(True)
    board.type_in(room.games[1].answer, board.blanks())
    expect(board.key(1)).to_be_disabled()
    page.evaluate(AFTER_PAINT)
    stay_away()
    page.context.set_offline(False)
    board.wait_for_result()
    assert [one.clock_ms < HOUR * 1000 for one in Attempt.objects.solved()] == [True, True]


def test_a_shared_tablet_keeps_each_pupils_games_apart(offline_page, server, room):
    page, (ada, ben) = offline_page, room.pupils.values()
    board = start_work(page, ada)
    until(lambda: page.evaluate(IS_READY), page)
    attempt = Attempt.objects.get(player=ada.player)
    page.goto("/me/")
    board = Board.open(page, f"/play/{attempt.pk}/")
    server.stop()
    board.reload()
    require_no_ranking(board)
    board.fill(attempt.game.answer, board.blanks()[:1])
    expect(board.status).to_contain_text("offline")
    page.goto("/")
    expect(page.get_by_role("link", name="Resume")).to_be_visible()
    assert not RANKING.search(page.locator("body").inner_text())
    # The site is back, but the move does not get through before the tablet is handed on.
    page.context.route("**/moves/", lambda route: route.abort())
    server.start()
    page.get_by_role("button", name="Not you?").click()
    page.wait_for_url("**/pupil/")
    page.context.unroute("**/moves/")
    for _step in range(3):
        page.go_back()
        expect(page.locator("main")).to_be_visible()
        expect(page.locator("body")).not_to_contain_text(re.compile("Ada|Warm-up|Resume"))
        expect(page.get_by_role("gridcell")).to_have_count(0)

    page.goto("/pupil/")
    log_in(page, ben)
    server.stop()
    page.goto("/")
    expect(page.get_by_text("You are offline")).to_be_visible()
    expect(page.get_by_role("link", name="Resume")).to_have_count(0)
    server.start()
    page.get_by_role("button", name="Not you?").click()
    assert Attempt.objects.get(pk=attempt.pk).revision == 0
    log_in(page, ada)
    until(lambda: Attempt.objects.get(pk=attempt.pk).revision, page)


def test_the_days_end_leads_back_to_the_card(page, room, settings):
    board = start_work(page, room.pupils["Ada"])
    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    board.fill(room.games[0].answer, board.blanks()[:1])
    board.status.get_by_role("link", name="Log in").click()
    page.get_by_role("link", name="Log in with your card").click()
    log_in(page, room.pupils["Ada"])
    page.get_by_role("link", name="Keep playing").click()
    until(lambda: Attempt.objects.get().revision, page)


def test_a_tab_that_the_last_pupil_left_open_takes_no_move_from_the_next(page, room):
    board = start_work(page, room.pupils["Ada"])
    board.wait_until_ready()
    board.tap(board.cell(board.blanks()[0]))
    scanned = page.context.new_page()
    scanned.goto(f"/pupil/#{room.pupils['Ben'].code}")
    expect(scanned.get_by_role("heading", level=1)).to_have_text("Ben")
    page.keyboard.press("1")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ben")
    page.goto(f"/pupil/#{room.pupils['Ada'].code}")
    page.get_by_role("link", name="Keep playing").click()
    assert Board(page).read() == room.games[0].puzzle


def test_a_stale_start_leads_back_to_its_page_and_not_to_the_worker(offline_page, room):
    page = offline_page
    start_work(page, room.pupils["Ada"])
    until(lambda: page.evaluate(IS_READY), page)
    page.goto("/variants/4x4/")
    page.context.clear_cookies(name="csrftoken")
    page.get_by_role("button", name="Easy").click()
    page.get_by_role("link", name="Open the page again").click()
    page.wait_for_url("**/variants/4x4/")

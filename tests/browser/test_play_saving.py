import time

from playwright.sync_api import expect

from tests.browser.board import Board
from tests.browser.playing import answer_of, saved, second_device

API = "**/api/v1/attempts/**"


def cut_api(page):
    page.route(API, lambda route: route.abort())


def test_one_note_survives_a_reload(page):
    board = Board.start(page)
    cell = board.blanks()[0]
    board.note(cell, 4)
    board.reload()
    assert board.notes(cell) == [4]


def test_a_move_saved_just_after_the_server_made_the_reloaded_page_shows(page):
    board = Board.start(page)
    cell = board.blanks()[0]
    before_the_move = page.request.get(page.url)
    board.enter(cell, 5)
    board.wait_until_saved()
    page.route(page.url, lambda route: route.fulfill(response=before_the_move))
    board.reload()
    assert board.read()[cell] == "5"


def test_unsent_digits_notes_and_undo_history_survive_a_killed_tab(page):
    board = Board.start(page)
    first, second = board.blanks()[:2]
    cut_api(page)
    board.enter(first, 5)
    board.note(second, 3)
    url = page.url
    page.close()
    board = Board.open(page.context.new_page(), url)
    assert (board.read()[first], board.notes(second)) == ("5", [3])
    board.press("Undo")
    assert (board.read()[first], board.notes(second)) == ("5", [])
    board.wait_until_saved()
    assert len(saved(board)["moves"]) == 3


def test_two_tabs_keep_each_others_unsent_moves(page):
    one = Board.start(page)
    two = Board.open(page.context.new_page(), page.url)
    url, blanks = page.url, one.blanks()
    for board, cell in [(one, blanks[0]), (two, blanks[1])]:
        cut_api(board.page)
        board.enter(cell, 5)
        board.page.close()
    board = Board.open(page.context.new_page(), url)
    board.wait_until_saved()
    assert [saved(board)["board"][cell] for cell in blanks[:2]] == ["5", "5"]


def test_an_old_tab_does_not_overwrite_a_second_devices_moves(page, new_page):
    old = Board.start(page)
    shared, own = old.blanks()[:2]
    new = second_device(old, new_page)
    new.enter(shared, 1)
    new.wait_until_saved()
    page.context.set_offline(True)
    old.enter(shared, 2)
    old.enter(own, 3)
    page.context.set_offline(False)
    old.wait_until_saved()
    assert (old.read()[shared], old.read()[own]) == ("1", "3")
    assert saved(old)["board"] == old.read()


def test_ten_moves_and_the_last_digit_arrive_once_after_going_offline(page):
    board = Board.start(page)
    answer, blanks = answer_of(board), board.blanks()
    page.context.set_offline(True)
    board.fill(answer, blanks[:10])
    expect(board.status).to_contain_text("You are offline")
    page.context.set_offline(False)
    expect(board.status).to_contain_text("Everything is saved")
    board.type_in(answer, blanks[10:-1])
    page.context.set_offline(True)
    board.fill(answer, blanks[-1:])
    expect(board.status).to_contain_text("Solved! You are offline")
    page.context.set_offline(False)
    board.wait_for_result()
    attempt = saved(board)
    assert (attempt["status"], attempt["ranked"]) == ("solved", True)
    assert len(attempt["moves"]) == len(blanks)


def test_a_move_whose_reply_is_lost_is_saved_once(page):
    def lose_reply(route):
        route.fetch()
        route.fulfill(status=502, body="Bad gateway")

    board = Board.start(page)
    page.route("**/moves/", lose_reply, times=1)
    board.enter(board.blanks()[0], 5)
    expect(board.status).to_contain_text("Everything is saved")
    assert len(saved(board)["moves"]) == 1


def test_an_expired_session_offers_to_log_in_and_loses_nothing(page):
    board = Board.start(page)
    cell, cookies = board.blanks()[0], page.context.cookies()
    page.context.clear_cookies()
    board.enter(cell, 5)
    expect(page.get_by_role("link", name="Log in")).to_be_visible()
    page.context.add_cookies(cookies)
    board.reload()
    board.wait_until_saved()
    assert saved(board)["board"][cell] == "5"


def test_a_full_log_still_lets_the_player_finish(page):
    board = Board.start(page)
    refusal = {"code": "too_many_moves", "detail": "Too many moves."}
    page.route("**/moves/", lambda route: route.fulfill(status=400, json=refusal))
    answer, blanks = answer_of(board), board.blanks()
    board.type_in(answer, blanks[:1])
    expect(board.status).to_contain_text("You can still finish")
    board.type_in(answer, blanks[1:])
    board.wait_for_result()
    assert saved(board)["status"] == "solved"


def test_a_move_after_a_pause_elsewhere_is_kept(page, new_page):
    board = Board.start(page)
    other = second_device(board, new_page)
    other.press("Pause")
    other.press("Pause")
    expect(other.page.get_by_role("button", name="Resume")).to_be_visible()
    other.wait_until_saved()
    cell = board.blanks()[0]
    board.enter(cell, 5)
    board.wait_until_saved()
    assert saved(board)["board"][cell] == "5"


def test_a_damaged_local_save_is_ignored(page):
    board = Board.start(page)
    puzzle = board.read()
    key = f"sudoku:1:{board.attempt_id}:{saved(board)['game']}:tab:1"
    page.evaluate("key => localStorage.setItem(key, '{\"queue\": [nul')", key)
    board.reload()
    assert board.read() == puzzle


def test_a_restarted_server_loses_nothing(new_page, start_site):
    site = start_site("--workers", "1").wait_until_ready()
    board = Board.start(new_page(base_url=site.url))
    before, during = board.blanks()[:2]
    board.enter(before, 5)
    board.wait_until_saved()
    site.stop()
    board.enter(during, 6)
    expect(board.status).to_contain_text("You are offline")
    start_site("--workers", "1", "--port", str(site.port)).wait_until_ready()
    expect(board.status).to_contain_text("Everything is saved")
    attempt = saved(board)
    assert (attempt["board"][before], attempt["board"][during]) == ("5", "6")
    assert (len(attempt["moves"]), attempt["ranked"]) == (2, True)


def test_old_games_are_cleared_from_the_device_and_unsent_moves_last_longest(page):
    def days_ago(days):
        return int(time.time() - days * 86400) * 1000

    board = Board.start(page)
    stale = {"sudoku:1:0:a:seen": f"5:{days_ago(31)}", f"sudoku:1:0:a:tab:{days_ago(366)}:1": "{}"}
    kept = {"sudoku:1:0:b:seen": f"5:{days_ago(29)}", f"sudoku:1:0:b:tab:{days_ago(364)}:1": "{}"}
    page.evaluate("items => { Object.assign(localStorage, items) }", stale | kept)
    board.reload()
    assert set(page.evaluate("Object.keys(localStorage)")) & set(stale | kept) == set(kept)


def test_moves_are_saved_without_abort_signal_timeout_as_on_ios_15(page):
    page.add_init_script("delete AbortSignal.timeout")
    board = Board.start(page)
    board.enter(board.blanks()[0], 5)
    board.wait_until_saved()
    assert len(saved(board)["moves"]) == 1

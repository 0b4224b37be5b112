"""Playing with the server stopped, and what reaches it afterwards."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from accounts.models import User
from core.limits import LARGE_WRITES, SMALL_WRITES
from solves.logs import move_log
from solves.models import Attempt, Source
from tests.browser.audit import audit_state, layout_problems, set_language
from tests.browser.board import Board
from tests.browser.offline import (
    ALL_THAT_IS_KEPT,
    ANSWER,
    IS_READY,
    TYPE_IN,
    first_board,
    solve_from_stock,
    until,
)
from tests.budgets import spent

PASSWORD = "a long way underground"


@pytest.fixture
def page(offline_page):
    return offline_page


def send_form(page, path, name):
    page.goto(path)
    page.locator("[name=login], [name=username]").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    field.press("Enter")
    page.wait_for_url(lambda url: path not in url)


def offline_games():
    return Attempt.objects.filter(source=Source.OFFLINE)


def test_games_played_with_the_server_stopped_arrive_once(page, server):
    board = first_board(page)
    ranked = Attempt.objects.get()
    answer = ranked.game.answer
    first, second, *_ = board.blanks()
    board.enter(first, answer[first])
    board.wait_until_saved()
    kept = page.evaluate(ALL_THAT_IS_KEPT)
    assert ranked.game.puzzle in kept["text"]
    assert kept["files"] > 20
    assert answer not in kept["text"]
    assert kept["databases"] == []

    server.stop()
    context = page.context
    page.close()
    page = context.new_page()
    page.goto("/")
    page.get_by_role("link", name="Resume").click()
    board = Board(page)
    assert board.read()[first] == answer[first]
    board.enter(second, answer[second])
    expect(board.status).to_contain_text("Moves are kept")
    answers = [solve_from_stock(page), solve_from_stock(page)]
    page.get_by_role("button", name="Play again").click()
    expect(page.get_by_text("no new game of that level")).to_be_visible()
    answers.append(solve_from_stock(page, "Easy · 4"))
    page.goto("/settings/")
    page.get_by_label("Show the clock").uncheck()
    page.close()

    server.start()
    lost = []

    def lose_the_first_reply(route):
        if lost:
            return route.continue_()
        lost.append(route.fetch().status)
        return route.abort()

    context.route("**/offline-games/", lose_the_first_reply)
    page, other_tab = context.new_page(), context.new_page()
    page.goto("/how-to-play/")
    until(lambda: lost, page)
    other_tab.goto("/how-to-play/")
    until(lambda: Attempt.objects.get(pk=ranked.pk).board[second] == answer[second], page)
    until(lambda: len(offline_games()) >= len(answers), page)

    assert lost == [201]
    assert sorted(game.board for game in offline_games()) == sorted(answers)
    page.goto("/history/")
    for game in offline_games():
        assert (game.status, game.ranked) == ("solved", False)
        assert len(move_log(game)) == game.game.blanks
        assert page.request.get(f"/replay/{game.pk}/").ok
    history = page.request.get("/api/v1/me/history/?variant=all").json()["results"]
    assert sum(row["source"] == "offline" for row in history) == 3
    assert page.request.get("/api/v1/me/preferences/").json()["show_clock"] is False
    assert Attempt.objects.get(pk=ranked.pk).ranked
    assert answer not in page.evaluate(ALL_THAT_IS_KEPT)["text"]


def test_a_game_begun_offline_is_resumed_from_home_once_the_network_is_back(page, server):
    first_board(page)
    server.stop()
    board = Board.start(page, "Easy · 4")
    answer = page.evaluate(ANSWER)
    cell = board.blanks()[0]
    board.enter(cell, answer[cell])
    has_move = "Object.values(localStorage).some((kept) => kept.includes('\"revision\":1'))"
    until(lambda: page.evaluate(has_move), page)

    server.start()
    page.goto("/")
    expect(page.get_by_role("heading", name="Start a new game")).to_be_visible()
    page.get_by_role("listitem").filter(has_text="4×4").get_by_role("link", name="Resume").click()
    assert Board(page).read()[cell] == answer[cell]
    page.evaluate(TYPE_IN, answer)
    until(offline_games().exists, page)
    assert offline_games().get().board == answer


def test_unsent_games_stay_their_players_through_sign_up_expiry_and_log_out(page, server):
    context = page.context
    first_board(page)
    server.stop()
    answer = solve_from_stock(page, "Easy · 4")
    context.route("**/offline-games/", lambda route: route.abort())
    server.start()

    send_form(page, "/accounts/signup/", "ada")
    context.clear_cookies(name="sessionid")
    page.goto("/how-to-play/")
    expect(page.get_by_role("status")).to_contain_text("You have been logged out")
    expect(page.get_by_role("status").get_by_role("link", name="Log in")).to_be_visible()

    send_form(page, "/accounts/login/", "ada")
    page.goto("/accounts/logout/")
    page.get_by_role("main").get_by_role("button", name=re.compile("Log out")).click()
    page.wait_for_url(lambda url: "logout" not in url)
    context.unroute("**/offline-games/")
    server.stop()
    page.goto("/")
    expect(page.get_by_role("button", name=re.compile("^Easy"))).to_have_count(1)
    expect(page.get_by_role("link", name=re.compile("Resume|View"))).to_have_count(0)

    server.start()
    send_form(page, "/accounts/signup/", "bob")
    bob = User.objects.get(username="bob").player
    has_stock = f"Boolean(localStorage['sudoku:1:of:{bob.pk}:stock'])"
    until(lambda: page.evaluate(has_stock), page)
    assert not offline_games().exists()

    context.clear_cookies(name="sessionid")
    send_form(page, "/accounts/login/", "ada")
    until(offline_games().exists, page)
    game = offline_games().get()
    assert (game.player.user.username, game.board) == ("ada", answer)


def test_a_save_of_the_first_release_arrives_and_full_storage_is_said(page):
    board = Board.start(page, "Medium")
    old = Attempt.objects.get()
    cell = board.blanks()[0]
    save = {"base": 0, "queue": [{"cell": cell, "digit": int(old.game.answer[cell]), "t": 900}]}
    page.goto("/")
    key = f"sudoku:1:{old.pk}:{old.game.code}:tab:{int(time.time() * 1000)}:0.5"
    page.evaluate("([key, save]) => localStorage.setItem(key, save)", [key, json.dumps(save)])
    page.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
    )

    board = Board.start(page)
    expect(board.status).to_contain_text("storage is full or blocked")
    until(lambda: Attempt.objects.get(pk=old.pk).board[cell] == old.game.answer[cell], page)
    board.enter(board.blanks()[0], "1")
    until(lambda: Attempt.objects.get(pk=board.attempt_id).revision, page)


def test_webkit_opens_and_plays_with_the_server_stopped(webkit, server):
    driver = webkit.driver
    webkit.base_url = server.url
    webkit.goto("/")
    webkit.by_role("button", "Easy").click()
    webkit.by_role("grid", "Sudoku board")
    webkit.wait_until(lambda: driver.execute_script(f"return ({IS_READY})()"))

    server.stop()
    webkit.goto("/")
    webkit.by_role("button", "Easy · 4").click()
    webkit.by_role("grid", "Sudoku board")
    answer = driver.execute_script(f"return {ANSWER}")
    driver.execute_script(f"({TYPE_IN})(arguments[0])", answer)
    webkit.wait_until(lambda: "/result/" in driver.current_url)
    webkit.by_role("heading", "Solved")

    server.start()
    webkit.goto("/how-to-play/")
    webkit.wait_until(offline_games().exists)
    assert offline_games().get().board == answer


@pytest.mark.parametrize(("language", "easy"), [("en", "Easy"), ("zh-hans", "简单")])
def test_the_offline_pages_are_accessible_and_fit_every_screen(page, server, language, easy):
    def check(landmark):
        expect(page.locator(landmark).first).to_be_visible()
        expect(page.locator("html")).to_have_attribute("lang", language)
        if language == "en":
            audit_state(page)
        else:
            assert layout_problems(page) == []

    page.goto("/")
    set_language(page, language)
    Board.start(page, easy)
    until(lambda: page.evaluate(IS_READY), page)
    server.stop()
    Board.start(page, f"{easy} · ")
    page.evaluate(TYPE_IN, page.evaluate(ANSWER))
    check("#offline-result")
    for path, landmark in [
        ("/", "#offline-ended li"),
        ("/settings/", "#offline-settings"),
        ("/daily/", "[data-shell] h1"),
    ]:
        page.goto(path)
        check(landmark)


def test_a_finished_game_waits_on_the_device_while_the_budget_is_spent(page, server):
    first_board(page)
    server.stop()
    answer = solve_from_stock(page)
    with spent(SMALL_WRITES), spent(LARGE_WRITES):
        server.start()
        with page.expect_response("**/offline-games/") as sent:
            page.goto("/")
        assert sent.value.status == 429
    page.goto("/")
    until(offline_games().exists, page)
    arrived = offline_games().get()
    assert (arrived.board, len(move_log(arrived))) == (answer, arrived.game.blanks)

"""The board in a contest: the strip of rivals, what is left out, and the ways in which it ends."""

import re

import pytest
from playwright.sync_api import expect

from contests import hosting, joining
from solves import offline
from tests.browser.audit import audit_state, layout_problems, set_language
from tests.browser.evening import Evening
from tests.browser.fit import MISPLACED
from tests.browser.offline import (
    ALL_THAT_IS_KEPT,
    IS_READY,
    TYPE_IN,
    until,
)
from tests.browser.playing import answer_of, attempt_of, saved
from tests.browser.stoppable import StoppableServer

LEFT_OUT = re.compile("Pause|Hint|Check|Copy|New game|no mistake|Medium")


@pytest.fixture
def page(new_page):
    return new_page(reduced_motion="reduce")


def unsent(page):
    return [key for key in page.evaluate("Object.keys(localStorage)") if ":tab:" in key]


def test_the_strip_follows_the_nearest_rivals_and_a_finish_leads_to_the_contest(page):
    evening = Evening(page)
    board, rows = evening.board, evening.rows
    expect(rows).to_have_text([re.compile(name) for name in ("Cy", "Di", "You")])
    expect(page.get_by_text("#5 of 5")).to_be_visible()
    assert 14 * 60 < board.seconds() <= 15 * 60

    # The player came five minutes late, and is asked nothing about it.
    for key in "hp":
        page.keyboard.press(key)
    board.type_in(answer_of(board), board.blanks()[:4])
    expect(rows).to_have_text([re.compile(row) for row in (r"Bo\s+8", r"You\s+4", r"Cy\s+2")])
    expect(page.get_by_text("#3 of 5")).to_be_visible()
    expect(board.dialog).to_have_count(0)
    expect(page.locator("#message")).to_be_empty()
    board.press("Menu")
    board.tap(board.dialog.get_by_text("More", exact=True))
    expect(page.get_by_role("link", name="See the standings")).to_have_attribute(
        "href", evening.url
    )
    expect(page.get_by_role("button", name=LEFT_OUT)).to_have_count(0)
    expect(page.get_by_role("checkbox", name="Relaxed play")).to_have_count(0)
    board.press("Back to the game")
    expect(page.get_by_role("button", name=LEFT_OUT)).to_have_count(0)

    attempt = attempt_of(board)
    page.evaluate(TYPE_IN, attempt.game.answer)
    page.wait_for_url(f"**{evening.url}")
    page.goto(f"/result/{attempt.pk}/")
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    assert attempt.game.code not in page.content()


def test_the_time_left_shows_even_if_no_standings_ever_came(page):
    board = Evening(page).board
    page.route("**/api/**", lambda route: route.abort())
    page.add_init_script("localStorage.clear()")
    page.reload()
    board.wait_until_ready()
    page.evaluate(TYPE_IN, answer_of(board))
    expect(board.status).to_contain_text("Solved! Get online")
    assert 13 * 60 < board.seconds() <= 15 * 60


def test_a_killer_keeps_its_size_passes_the_audit_and_fits_in_chinese(page):
    evening = Evening(page, "killer")
    # The game is new each time, and a small cage has a short list of combinations in any.
    cell = min((cage["cells"] for cage in saved(evening.board)["cages"]), key=len)[0]
    evening.board.tap_cell(cell)
    audit_state(page, one_screen=True)
    set_language(page, "zh-hans")
    page.reload()
    expect(evening.rows).to_have_count(3)
    evening.board.tap_cell(cell)
    assert layout_problems(page, one_screen=True) == []
    for width, height in [(320, 400), (568, 260), (568, 320), (320, 568)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(MISPLACED) == [], (width, height)
        expect(evening.rows.last).to_be_in_viewport(ratio=1)
    key = evening.board.key(1).bounding_box()
    assert evening.board.cell(40).bounding_box()["width"] >= 34
    assert min(key["width"], key["height"]) >= 44


def test_giving_up_shows_no_answer_until_the_contest_ends(page):
    evening = Evening(page)
    attempt = attempt_of(evening.board)
    evening.board.choose("Give up")
    expect(evening.board.dialog).to_contain_text("The answer comes when the contest ends.")
    evening.board.press("Give up")
    page.wait_for_url(f"**{evening.url}")

    def shown():
        page.goto(f"/result/{attempt.pk}/")
        link = page.get_by_role("link", name="See the standings")
        expect(link).to_have_attribute("href", evening.url)
        return re.sub(r"\D", "", "".join(page.locator(".finished td").all_inner_texts()))

    assert shown() == attempt.game.puzzle.replace("0", "")
    assert layout_problems(page) == []
    hosting.end(evening.host, evening.contest)
    assert shown() == attempt.game.answer


@pytest.mark.parametrize("words", ["The contest is over.", "The host removed you"])
def test_the_board_says_why_it_stops_and_drops_its_unsent_moves(page, words):
    evening = Evening(page)
    page.context.set_offline(True)
    evening.board.enter(evening.board.blanks()[0], 5)
    until(lambda: unsent(page), page)
    if "removed" in words:
        joining.remove(evening.host, evening.contest, evening.entrant_id)
    else:
        hosting.end(evening.host, evening.contest)
    page.context.set_offline(False)
    expect(evening.board.dialog).to_contain_text(words)
    evening.board.press("See the standings")
    page.wait_for_url(f"**{evening.url}")
    assert unsent(page) == []


def test_the_shell_opens_a_contest_with_its_strip_and_loses_no_move(
    new_page, live_server, monkeypatch
):
    monkeypatch.setattr(offline, "kinds_to_stock", lambda _player: [("easy", "classic")])
    monkeypatch.setattr(offline, "GAMES_OF_A_KIND", 1)
    server = StoppableServer(live_server)
    try:
        page = new_page(base_url=server.url, service_workers="allow")
        evening = Evening(page)
        board = evening.board
        until(lambda: page.evaluate(IS_READY), page)
        server.stop()
        cell = board.blanks()[0]
        board.enter(cell, 5)
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-shell", "offline")
        expect(evening.rows.last).to_have_text(re.compile(r"You\s+1"))
        assert 13 * 60 < board.seconds() <= 15 * 60
        expect(page.get_by_role("button", name=LEFT_OUT)).to_have_count(0)
        assert answer_of(board) not in page.evaluate(ALL_THAT_IS_KEPT)["text"]
        server.start()
        until(lambda: attempt_of(board).board[cell] == "5", page)
        expect(page.get_by_text("#4 of 5")).to_be_visible()

        # Even with a level beside it, a contest's start takes no game from the stock.
        server.stop()
        page.evaluate(
            """code => {
                const form = document.getElementById("new-game");
                form.action = "/start/";
                form.level.value = "easy";
                const field = {name: "contest", value: code};
                form.append(Object.assign(document.createElement("input"), field));
                form.submit();
            }""",
            evening.contest.code,
        )
        page.wait_for_url("**/start/")
        expect(page.get_by_role("grid")).to_have_count(0)
    finally:
        server.stop()

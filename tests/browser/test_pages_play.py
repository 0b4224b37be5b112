"""Each state of the play page is accessible, and fits one screen in both languages."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.grid import PEERS
from tests.browser.audit import audit_state, layout_problems, set_language
from tests.browser.board import Board

HINT_STAGES = 3


@pytest.fixture(params=["en", "zh-hans"])
def language(request):
    return request.param


@pytest.fixture
def board(page, game, language):
    board = Board.start(page)
    set_language(page, language)
    board.reload()
    expect(page.locator("html")).to_have_attribute("lang", language)
    return board


@pytest.fixture
def check(page, language):
    """As on other pages, axe-core reads the English and both languages are measured."""

    def check_state():
        if language == "en":
            audit_state(page, one_screen=True)
        else:
            assert layout_problems(page, one_screen=True) == []

    return check_state


def act(board, action):
    board.page.locator(f":is([data-action={action}], [data-tool={action}]):visible").first.tap()


def choose(board, value):
    board.dialog.locator(f"button[value='{value}']").tap()


def test_a_new_game_then_notes_a_clash_and_no_network(board, game, check):
    check()
    act(board, "menu")
    choose(board, "candidates")
    cell, *_, other = board.blanks()
    clashing = next(game.puzzle[peer] for peer in PEERS[cell] if game.puzzle[peer] != "0")
    board.enter(cell, clashing)
    expect(board.page.locator("#board .clash").first).to_be_visible()
    assert board.notes(other)
    check()
    board.page.context.set_offline(True)
    act(board, "notes")
    board.enter(other, board.notes(other)[0])
    expect(board.status).to_contain_text(re.compile("offline|离线"))
    check()


def test_every_stage_of_a_hint(board, page, check):
    act(board, "hint")
    choose(board, "yes")
    expect(page.locator("#hint")).to_be_visible()
    check()
    for _ in range(HINT_STAGES - 1):
        page.locator("#hint-next").tap()
        check()
    expect(page.locator(".target")).to_have_count(1)


def test_a_pause(board, page, check):
    act(board, "pause")
    choose(board, "yes")
    expect(page.locator("#paused")).to_be_visible()
    check()


def test_every_dialog(board, page, check):
    dialogs = page.locator("dialog").all()
    assert len(dialogs) >= 5
    page.locator("#menu details").evaluate("details => details.open = true")
    for dialog in dialogs:
        dialog.evaluate("dialog => dialog.showModal()")
        check()
        dialog.evaluate("dialog => dialog.close()")

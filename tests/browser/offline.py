"""Waits until a browser can play with no network."""

import time

from tests.browser.board import Board

IS_READY = """async () => Boolean(
    (await navigator.serviceWorker.getRegistration())?.active?.state === "activated" &&
    Object.keys(localStorage).some((key) => key.endsWith(":stocked-at") && localStorage[key] > 0)
)"""


def until(condition, page):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "The state never came"
        page.wait_for_timeout(50)


def first_board(page):
    board = Board.start(page)
    until(lambda: page.evaluate(IS_READY), page)
    return board

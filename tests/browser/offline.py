"""Playing with no network, and waiting until a browser can."""

import time

from playwright.sync_api import expect

from tests.browser.board import Board

IS_READY = """async () => Boolean(
    (await navigator.serviceWorker.getRegistration())?.active?.state === "activated" &&
    Object.keys(localStorage).some((key) => key.endsWith(":stocked-at") && localStorage[key] > 0)
)"""
ALL_THAT_IS_KEPT = """async () => {
    const texts = [JSON.stringify([localStorage, sessionStorage, document.cookie])];
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const reply of await cache.matchAll()) texts.push(await reply.text());
    }
    return { text: texts.join(), files: texts.length, databases: await indexedDB.databases() };
}"""
TYPE_IN = """(answer) => document.querySelectorAll("[role=gridcell]").forEach((cell, index) => {
    if (cell.textContent) return;
    cell.focus();
    const key = { key: answer[index], code: `Digit${answer[index]}`, bubbles: true };
    cell.dispatchEvent(new KeyboardEvent("keydown", key));
})"""
ANSWER = "JSON.parse(document.getElementById('state').textContent).answer"


def until(condition, page):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline, "The state never came"
        page.wait_for_timeout(50)


def first_board(page):
    board = Board.start(page)
    until(lambda: page.evaluate(IS_READY), page)
    return board


def solve_from_stock(page, level="Easy"):
    Board.start(page, level)
    answer = page.evaluate(ANSWER)
    page.evaluate(TYPE_IN, answer)
    expect(page.get_by_role("heading", name="Solved")).to_be_visible()
    return answer

"""One player for `load`, who sends what the pages send, when they would send it."""

import asyncio
import json
import math
import random
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

from benchmarks.browser import Browser, Failed, page_constant
from games.engine.solver import solve

Answer = TypeVar("Answer")
MOVES = 105
MOVE_SECONDS = 5
TIMEOUT_SECONDS = page_constant("lib/http.js", "TIMEOUT_MS") / 1000
LONGEST_BACK_OFF_SECONDS = page_constant("play/sync.js", "LONGEST_BACK_OFF_MS") / 1000
# What Chromium asks for unseen, by whether the site is the release.
AFTER_RESULT = {True: ["/sw.js", "/sw.js", "/device/"], False: ["/sw.js"]}
AFTER_HOME = {True: ["/sw.js"], False: ["/sw.js", "/device/"]}
AFTER_START = {True: ["/sw.js", "/sw.js"], False: ["/sw.js"]}
# A device looks at its stock and its open games once ten minutes have passed, which is every other
# game. A second list stands for the stock, which costs as much, since these players hold none.
EVERY_OTHER_GAME = ["/device/", *["/api/v1/attempts/?variant=all"] * 2]


@cache
def moves_of(puzzle: str) -> list[dict[str, Any]]:
    """Every blank gets some notes, and then its digit."""
    answer = solve(puzzle)
    blanks = [cell for cell, digit in enumerate(puzzle) if digit == "0"]
    moves: list[dict[str, Any]] = []
    for done, cell in enumerate(blanks, 1):
        while len(moves) < MOVES * done // len(blanks) - 1:
            moves.append({"cell": cell, "notes": sorted({int(answer[cell]), len(moves) % 9 + 1})})
        moves.append({"cell": cell, "digit": int(answer[cell])})
    return [move | {"t": 1000 * MOVE_SECONDS * at} for at, move in enumerate(moves, 1)]


@dataclass
class Record:
    """Each item begins with the time at which it happened, by `time.monotonic`."""

    waits: list[tuple[float, str, float]] = field(default_factory=list)
    paces: list[tuple[float, float]] = field(default_factory=list)
    errors: list[tuple[float, str]] = field(default_factory=list)
    # By player, the request that is under way.
    unanswered: dict[int, tuple[float, str]] = field(default_factory=dict)
    wrong_logs: int = 0


@dataclass
class Player:
    browser: Browser
    record: Record
    is_release: bool
    attempt: int
    puzzle: str
    revision: int
    sent: int
    # When the game's first move was made, or would have been, and when the pace allows a save.
    began: float = 0
    due: float = 0
    # After a refusal, moves that may wait skip a turn.
    put_off_until: float = 0
    # How many moves they had made when they left.
    made: int = 0
    worker_tag: str = ""

    async def play(self, first_save: float, until: float) -> None:
        """Leaves the page at `until`, and ends once the server has every move."""
        self.browser.timeout = TIMEOUT_SECONDS
        self.began = time.monotonic() - MOVE_SECONDS * (self.sent - random.random())
        self.due = first_save
        failures, must_fetch = 0, False
        while True:
            try:
                if must_fetch:
                    await self._refresh()
                    must_fetch = False
                if not await self._step(until, is_paced=not failures):
                    break
                failures = 0
            except Failed as error:
                must_fetch |= not error.retry_seconds  # A refused save is just sent again.
                await self._back_off(error, failures)
                failures += 1
        self.browser.close()

    async def _step(self, until: float, *, is_paced: bool) -> bool:
        if self.sent == MOVES:
            await self._finish_and_start()
            return True
        last_move = self.began + MOVE_SECONDS * (MOVES - 1)
        due = min(max(self.began + MOVE_SECONDS * self.sent, self.due), last_move, until)
        await asyncio.sleep(min(max(due, self.put_off_until), last_move, until) - time.monotonic())
        now = min(max(time.monotonic(), due) + 0.001, until)
        self.made = min(MOVES, max(0, math.floor((now - self.began) / MOVE_SECONDS) + 1))
        if self.made > self.sent:
            await self._save(due, may_wait=is_paced and now < until and self.made < MOVES)
        return now < until or self.sent == MOVES

    async def _save(self, due: float, *, may_wait: bool) -> None:
        """Its wait counts from when it was due, so a slow server cannot thin out its own load."""
        moves, asked = moves_of(self.puzzle)[self.sent : self.made], time.monotonic()
        body = {"revision": self.revision, "batch": f"{random.getrandbits(44):x}", "moves": moves}
        headers = ["Sudoku-May-Wait: 1"] if may_wait else []
        try:
            reply = await self._timed("save", self._call("moves", body, *headers), due)
        except Failed as error:
            if not (may_wait and error.retry_seconds):
                raise
            self.record.errors.append((time.monotonic(), str(error)))
            self.put_off_until = time.monotonic() + error.retry_seconds
            return
        self.revision, self.sent = reply["revision"], self.made
        pace = reply.get("save_every_ms", 0) / 1000
        self.due = asked + pace
        self.record.paces.append((asked, pace))

    async def _refresh(self) -> None:
        """Shows whether a request whose reply was lost had arrived."""
        attempt = (await self.browser.get(f"/api/v1/attempts/{self.attempt}/")).json()
        self.record.wrong_logs += (
            attempt["moves"][: self.sent] != moves_of(self.puzzle)[: self.sent]
        )
        self._adopt(attempt)

    async def _finish_and_start(self) -> None:
        solved = await self._insist("finish", self._call, "finish", {"board": solve(self.puzzle)})
        self.record.wrong_logs += solved["moves"] != moves_of(self.puzzle) or not solved["ranked"]
        await self._insist("result", self.browser.get, f"/result/{self.attempt}/")
        await self._in_background(*AFTER_RESULT[self.is_release])
        await self._insist("home", self.browser.get, "/")
        await self._in_background(*AFTER_HOME[self.is_release])
        form = "/start/", {"level": "easy"}, "Sudoku-Page: inline"
        page = (await self._insist("start", self.browser.submit, *form)).content()
        self._adopt(json.loads(re.findall(rb'id="state"[^>]*>(.*?)</script>', page)[0]))
        self.began, self.due, self.made = time.monotonic() + MOVE_SECONDS, 0, 0
        await self._in_background(*AFTER_START[self.is_release])
        if self.attempt % 2:
            await self._in_background(*EVERY_OTHER_GAME)

    async def _in_background(self, *paths: str) -> None:
        for path in paths:
            tag = [f"If-None-Match: {self.worker_tag}"] if path == "/sw.js" else []
            reply = await self._insist("background", self.browser.get, path, *tag)
            self.worker_tag = reply.headers.get("etag", self.worker_tag)

    def _adopt(self, attempt: dict[str, Any]) -> None:
        self.attempt, self.puzzle = attempt["id"], attempt["puzzle"]
        self.revision, self.sent = attempt["revision"], len(attempt["moves"])

    def _call(self, name: str, body: object, *headers: str) -> Awaitable[Any]:
        return self.browser.call(f"attempts/{self.attempt}/{name}", body, *headers)

    async def _insist(
        self, kind: str, send: Callable[..., Awaitable[Answer]], *args: object
    ) -> Answer:
        """Sends one request until it is answered."""
        failures = 0
        while True:
            try:
                return await self._timed(kind, send(*args))
            except Failed as error:
                await self._back_off(error, failures)
                failures += 1

    async def _back_off(self, error: Failed, failures: int) -> None:
        self.record.errors.append((time.monotonic(), str(error)))
        seconds = min(2**failures / 2, LONGEST_BACK_OFF_SECONDS)
        await asyncio.sleep(max(error.retry_seconds, seconds))

    async def _timed(self, kind: str, request: Awaitable[Answer], due: float = 0) -> Answer:
        began = due or time.monotonic()
        self.record.unanswered[id(self)] = began, kind
        try:
            answer = await request
        finally:
            del self.record.unanswered[id(self)]
        self.record.waits.append((began, kind, time.monotonic() - began))
        return answer

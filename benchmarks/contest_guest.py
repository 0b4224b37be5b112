"""A guest who sends what a contest's pages send, on connections that stay open."""

import asyncio
import re

from benchmarks.browser import Browser, Failed, Reply
from games.engine.solver import solve

# The lobby gives up on a poll after this long.
TIMEOUT_SECONDS = 8


class Guest:
    def __init__(self, ports: list[int]) -> None:
        self.browser = Browser(ports)
        self.code = ""
        self.row = 0
        self.attempt = 0
        self.page = Reply(0, {}, b"")
        self.revision = 0
        # The answer, and the blanks that are still to fill.
        self.answer = ""
        self.blanks: list[int] = []
        self.filled = 0

    async def poll(self) -> Reply:
        return await self.browser.get(f"/api/v1/contests/{self.code}/")

    async def enter(self) -> None:
        reply = await self.browser.submit("/start/", {"contest": self.code})
        self.attempt = int(reply.headers["location"].split("/")[2])

    async def open_board(self) -> None:
        reply = await self.browser.get(f"/play/{self.attempt}/")
        if reply.status != 200:
            raise Failed(f"The play page gave {reply.status}.")
        self.page = reply

    def seconds_on_page(self) -> float:
        """The clock that the play page came with."""
        return int(re.findall(rb'"elapsed_ms": ?(\d+)', self.page.content())[0]) / 1000

    async def save(self) -> None:
        reply = await self.browser.call(f"attempts/{self.attempt}/moves", self._batch(1))
        self.revision = reply["revision"]
        self.filled += 1

    async def finish(self) -> None:
        body = self._batch(len(self.blanks)) | {"board": self.answer}
        await self.browser.call(f"attempts/{self.attempt}/finish", body)

    def _batch(self, count: int) -> dict[str, object]:
        cells = self.blanks[self.filled : self.filled + count]
        moves = [{"cell": cell, "digit": int(self.answer[cell]), "t": cell} for cell in cells]
        return {"revision": self.revision, "batch": f"b{self.revision}", "moves": moves}


async def gather_guests(ports: list[int], players: int) -> list[Guest]:
    """The players of a new contest, in its lobby. The first is its host."""
    host, *others = guests = [Guest(ports) for _ in range(players)]
    contest = await host.browser.call("contests", {"level": "easy", "nickname": "Ada"})
    host.code, host.row = contest["code"], contest["me"]
    door = asyncio.Semaphore(4)

    async def join(guest: Guest, nickname: str) -> None:
        async with door:
            joined = await guest.browser.call(f"contests/{host.code}/join", {"nickname": nickname})
        guest.code, guest.row = host.code, joined["me"]

    await asyncio.gather(*(join(guest, f"Rival{at:03}") for at, guest in enumerate(others)))
    return guests


async def start(guests: list[Guest]) -> float:
    """The host's button. Gives the time at which the countdown ends."""
    contest = await guests[0].browser.call(f"contests/{guests[0].code}/start", {})
    return float(contest["starts_at_ms"] / 1000)


async def share_answer(solver: Guest, guests: list[Guest]) -> None:
    """One guest solves the puzzle for all, which spares the client's CPU."""
    puzzle = (await solver.browser.get(f"/api/v1/attempts/{solver.attempt}/")).json()["puzzle"]
    answer = solve(puzzle)
    blanks = [cell for cell, digit in enumerate(puzzle) if digit == "0"]
    for guest in guests:
        guest.answer, guest.blanks = answer, blanks

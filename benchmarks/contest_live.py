"""Plays one contest from the lobby to its end, and notes when each player saw what."""

import asyncio
import math
import random
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from benchmarks.browser import Failed, Reply, page_constant
from benchmarks.contest_guest import TIMEOUT_SECONDS, Guest, share_answer, start

SAVE_SECONDS = 3
# The lobby waits this long after each reply, and up to this share more.
LOBBY_POLL_SECONDS = page_constant("contest/main.js", "BRISK_MS") / 1000
SPREAD = page_constant("contest/polling.js", "SPREAD")
# The board polls this long after each poll began.
POLL_SECONDS = page_constant("contest/rivals.js", "POLL_MS") / 1000
# Its first poll waits this long if its clock shows less, and otherwise goes at once.
QUIET_SECONDS = page_constant("contest/rivals.js", "QUIET_MS") / 1000


async def sleep_until(moment: float) -> None:
    await asyncio.sleep(moment - time.time())


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[math.ceil(share * len(values)) - 1] if values else math.inf


@dataclass
class Live:
    guests: list[Guest]
    saves_each: int
    errors: Counter[str] = field(default_factory=Counter)
    # Seconds from the start until each player had the play page.
    boards: list[float] = field(default_factory=list)
    # By kind of request, the seconds that each took.
    waits: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    # By row of the standings: when each move was made, and when each poll was answered.
    moves: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    polls: dict[int, list[tuple[float, Reply]]] = field(default_factory=lambda: defaultdict(list))
    chance: random.Random = field(default_factory=lambda: random.Random(1))
    solving: asyncio.Task[None] | None = None
    polling: list[asyncio.Task[None]] = field(default_factory=list)
    over: bool = False

    async def play(self) -> None:
        for guest in self.guests:
            guest.browser.timeout = TIMEOUT_SECONDS
        starts_at = await start(self.guests)
        for guest in self.guests:
            self.polling.append(asyncio.create_task(self._poll_in_lobby(guest, starts_at)))
        await asyncio.gather(*(self._take_part(guest, starts_at) for guest in self.guests))
        self.over = True
        await asyncio.gather(*self.polling)
        await self._check_the_end()

    def delays(self) -> list[float]:
        """For each move and each other player, the seconds until that player's poll showed it."""
        delays = []
        for viewer in self.guests:
            shown: Counter[int] = Counter()
            for answered_at, reply in self.polls[viewer.row]:
                for row in reply.json()["standings"]:
                    if row["id"] != viewer.row and row["filled"] > shown[row["id"]]:
                        new = self.moves[row["id"]][shown[row["id"]] : row["filled"]]
                        delays += [answered_at - made_at for made_at in new]
                        shown[row["id"]] = row["filled"]
        # A move that was never made, or never shown, took for ever.
        pairs = len(self.guests) * (len(self.guests) - 1)
        return delays + [math.inf] * (pairs * self.saves_each - len(delays))

    async def _take_part(self, guest: Guest, starts_at: float) -> None:
        await sleep_until(starts_at)
        if not await self._timed("enter", guest.enter):
            return
        if not await self._timed("play page", guest.open_board):
            return
        self.boards.append(time.time() - starts_at)
        self.polling.append(asyncio.create_task(self._poll_on_board(guest)))
        first = time.time() + self.chance.uniform(0, SAVE_SECONDS)
        self.solving = self.solving or asyncio.create_task(share_answer(guest, self.guests))
        await self.solving
        for turn in range(self.saves_each):
            # A move counts from when it is due, so a slow save cannot hide the next one's wait.
            self.moves[guest.row].append(first + turn * SAVE_SECONDS)
            await sleep_until(self.moves[guest.row][-1])
            await self._timed("save", guest.save)
        await sleep_until(first + self.saves_each * SAVE_SECONDS)
        await self._timed("finish", guest.finish)

    async def _poll_in_lobby(self, guest: Guest, starts_at: float) -> None:
        await asyncio.sleep(self.chance.uniform(0, LOBBY_POLL_SECONDS))
        while time.time() < starts_at:
            await self._timed("poll in the countdown", guest.poll)
            await asyncio.sleep(LOBBY_POLL_SECONDS * (1 + SPREAD * self.chance.random()))

    async def _poll_on_board(self, guest: Guest) -> None:
        async def poll() -> None:
            # Replies are read after the run, when the servers no longer need the CPU.
            reply = await guest.poll()
            self.polls[guest.row].append((time.time(), reply))

        if guest.seconds_on_page() < QUIET_SECONDS:
            await asyncio.sleep(QUIET_SECONDS)
        while not self.over:
            began = time.time()
            await self._timed("poll", poll)
            await sleep_until(began + POLL_SECONDS)

    async def _timed(self, kind: str, send: Callable[[], Awaitable[object]]) -> bool:
        began = time.time()
        try:
            await send()
        except Failed as error:
            self.errors[str(error)] += 1
            return False
        self.waits[kind].append(time.time() - began)
        return True

    async def _check_the_end(self) -> None:
        # Each process may show standings that are a second old.
        await asyncio.sleep(1)
        contest = (await self.guests[0].poll()).json()
        solved = sum(row["elapsed_ms"] is not None for row in contest["standings"])
        if (contest["state"], solved) != ("over", len(self.guests)):
            self.errors[f"At the end it was {contest['state']}, with {solved} solves."] += 1

"""The CPU that a contest's requests take, at the rate at which its players send them."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from itertools import cycle
from statistics import median

from benchmarks.contest_guest import Guest, share_answer
from benchmarks.contest_live import POLL_SECONDS, SAVE_SECONDS, sleep_until

TURN_SECONDS = 2
Request = Callable[[Guest], Awaitable[object]]


class Costs:
    """Turns of saves alone alternate with turns of saves and polls.

    What the polls add is their cost, with every refill of a cache that time or a save brings on.
    """

    def __init__(self, guests: list[Guest], cpu_ms: Callable[[], float]) -> None:
        self.guests = guests
        self.cpu_ms = cpu_ms
        self.savers, self.pollers = cycle(guests), cycle(guests)
        # In ms of CPU a request. Saves and polls have a figure for each round.
        self.entering = self.play_page = 0.0
        self.saves: list[float] = []
        self.polls: list[float] = []

    @property
    def save(self) -> float:
        return median(self.saves)

    @property
    def poll(self) -> float:
        return median(self.polls)

    async def enter(self) -> None:
        self.entering = await self._all_at_once(Guest.enter)
        self.play_page = await self._all_at_once(Guest.open_board)
        await share_answer(self.guests[0], self.guests)

    async def play_round(self) -> None:
        saves = max(1, round(len(self.guests) * TURN_SECONDS / SAVE_SECONDS))
        polls = max(1, round(len(self.guests) * TURN_SECONDS / POLL_SECONDS))
        alone = await self._turn(saves, 0)
        together = await self._turn(saves, polls)
        self.saves.append(alone / saves)
        self.polls.append((together - alone) / polls)

    async def _all_at_once(self, request: Request) -> float:
        before = self.cpu_ms()
        await asyncio.gather(*map(request, self.guests))
        return (self.cpu_ms() - before) / len(self.guests)

    async def _turn(self, saves: int, polls: int) -> float:
        before, began = self.cpu_ms(), time.time()
        await asyncio.gather(
            *_spread(Guest.save, self.savers, saves, began),
            *_spread(Guest.poll, self.pollers, polls, began),
            sleep_until(began + TURN_SECONDS),
        )
        return self.cpu_ms() - before


def _spread(
    request: Request, guests: Iterator[Guest], count: int, began: float
) -> list[Awaitable[None]]:
    async def send(guest: Guest, moment: float) -> None:
        await sleep_until(moment)
        await request(guest)

    return [send(next(guests), began + at * TURN_SECONDS / count) for at in range(count)]

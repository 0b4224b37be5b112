"""A site whose server is killed, or whose PostgreSQL is restarted, while people play."""

import random
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

from tests.crash_player import CrashPlayer
from tests.servers import Postgres, Site, wait_until

PLAYERS = 8
# By name: whether it needs PostgreSQL, and how that is stopped, if it is not the server that dies.
CRASHES = {
    "kill-sqlite": (False, None),
    "kill-postgresql": (True, None),
    "restart-fast": (True, "fast"),
    "restart-immediate": (True, "immediate"),
}


class Trial:
    """A site with two workers, and its players."""

    def __init__(self, environment: dict[str, str], postgres: Postgres | None) -> None:
        # Solves as fast as these would be held, and write no best time or rating.
        self.environment = environment | {"SUDOKU_MIN_MS_PER_CELL": "0"}
        self.postgres = postgres
        self.site = self._serve()
        self.players: list[CrashPlayer] = []
        self.playing: list[Future[None]] = []

    def run(self, mode: str | None, rounds: int) -> list[float]:
        """Returns, for each crash, the seconds from starting again until everyone is answered."""
        port = self.site.wait_until_ready().port
        self.players = [CrashPlayer(port, f"solver{number}") for number in range(PLAYERS)]
        moments, stop = random.Random(1), Event()
        with ThreadPoolExecutor(PLAYERS) as pool:
            self.playing = [pool.submit(player.play, stop) for player in self.players]
            try:
                self._wait_for_all(lambda player: player.solves > 0)
                recoveries = [self._crash(mode, moments.uniform(0.2, 1)) for _ in range(rounds)]
            finally:
                stop.set()
        for player in self.playing:
            player.result()
        return recoveries

    def faults(self) -> list[str]:
        return [fault for player in self.players for fault in player.faults()]

    def _crash(self, mode: str | None, after_seconds: float) -> float:
        time.sleep(after_seconds)
        if mode and self.postgres:
            self.postgres.stop(mode)
            started = time.monotonic()
            self.postgres.start()
        else:
            self.site.kill()
            started = time.monotonic()
            self.site = self._serve(self.site.port)
        self._wait_for_all(lambda player: player.served_at > started)
        return time.monotonic() - started

    def _wait_for_all(self, condition: Callable[[CrashPlayer], bool]) -> None:
        def met() -> bool:
            for player in self.playing:
                if player.done():
                    player.result()
            return all(map(condition, self.players))

        wait_until(met)

    def _serve(self, port: int | None = None) -> Site:
        log = Path(self.environment["SUDOKU_DATA_DIR"]).with_name("serve.log")
        return Site(self.environment, log, ["--workers", "2"], port)


@contextmanager
def open_trial(environment: dict[str, str], postgres: Postgres | None) -> Iterator[Trial]:
    trial = Trial(environment, postgres)
    try:
        yield trial
    finally:
        trial.site.stop()

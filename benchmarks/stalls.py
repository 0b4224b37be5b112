"""A player's median save beside stalled uploads and downloads, directly and behind nginx."""

import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from select import select
from statistics import median

from benchmarks.costs import cpu_ms
from benchmarks.report import report
from benchmarks.shell import in_site
from benchmarks.visitor import Visitor
from tests.programs import find_program
from tests.proxy_servers import behind
from tests.scratch_site import scratch_environment, serving
from tests.servers import PATIENCE_SECONDS, SUDOKUSITE, Site
from tests.stalling import begin_request, stall_upload

UPLOADS = 200
DOWNLOADS = 50
MAX_TIMES = 2
GAMES_A_SAMPLE = 5
SAVES_A_GAME = 20
# Uneven against the server's own rhythms, and long enough for other work to start in between.
SECONDS_BETWEEN_SAVES = 0.013
EXPORT = "/api/v1/me/export/"


@dataclass
class Route:
    """One way to reach the site."""

    name: str
    site: Site
    port: int
    tokens: dict[str, str]

    def time_saves(self) -> list[float]:
        """In milliseconds by the clock."""
        waits = []
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)) as line:
            player = Visitor(line, self.tokens["player"], session="")
            for _game in range(GAMES_A_SAMPLE):
                player.deal()
                for _save in range(SAVES_A_GAME):
                    time.sleep(SECONDS_BETWEEN_SAVES)
                    began = time.perf_counter()
                    player.save()
                    waits.append((time.perf_counter() - began) * 1000)
                player.call(f"attempts/{player.attempt['id']}/give-up", {})
        return waits

    def cpu_ms(self) -> float:
        return cpu_ms(self.site.process.children())

    def wait_until_idle(self) -> None:
        before = 0.0
        while (now := self.cpu_ms()) - before > 5:
            before = now
            time.sleep(0.5)

    @contextmanager
    def stalled_uploads(self) -> Iterator[None]:
        with ExitStack() as stack:
            clients = [
                stack.enter_context(stall_upload(self.port, "/api/v1/auth/login/"))
                for _upload in range(UPLOADS)
            ]
            yield
            if select(clients, [], [], 0)[0]:
                raise SystemExit("An upload was answered before the saves were over.")

    @contextmanager
    def stalled_downloads(self) -> Iterator[None]:
        headers = {"Authorization": f"Bearer {self.tokens['downloader']}"}
        with ExitStack() as stack:
            clients = [
                stack.enter_context(begin_request(self.port, "GET", EXPORT, headers))
                for _download in range(DOWNLOADS)
            ]
            replies = [stack.enter_context(HTTPResponse(client)) for client in clients]
            for reply in replies:
                reply.begin()
                if reply.status != 200:
                    raise SystemExit(f"A download gave {reply.status}.")
            yield
            # One that had really stalled has yet to be written, and one that timed out fails here.
            before = self.cpu_ms()
            size = len(replies[-1].read())
            if self.cpu_ms() - before < 100:
                raise SystemExit(f"A download of {size:,} bytes fitted into the system's buffers.")


def measure(route: Route) -> list[bool]:
    alone = route.time_saves()
    beside = {}
    with route.stalled_uploads():
        beside[f"{UPLOADS} stalled uploads"] = route.time_saves()
    route.wait_until_idle()
    alone += route.time_saves()
    with route.stalled_downloads():
        # The site goes on writing until the buffers on the way to each client are full.
        beside[f"{DOWNLOADS} downloads that have just stalled"] = route.time_saves()
        route.wait_until_idle()
        beside[f"{DOWNLOADS} stalled downloads"] = route.time_saves()
    route.wait_until_idle()
    alone += route.time_saves()
    return [_compare(f"{route.name}, {name}", waits, alone) for name, waits in beside.items()]


def _compare(name: str, waits: list[float], alone: list[float]) -> bool:
    ratio = median(waits) / median(alone)
    figure = (
        f"{ratio:.2f}x, {median(waits):.1f} ms against {median(alone):.1f} ms, "
        f"the slowest {max(waits):.0f} ms"
    )
    return report(name, figure, f"{MAX_TIMES}x", ratio <= MAX_TIMES)


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["direct", "nginx"])
    parser.add_argument("--postgresql", action="store_true", help="instead of SQLite")
    options = parser.parse_args()
    names = [options.only] if options.only else ["direct", "nginx"]
    if sys.platform != "linux":
        parser.error("This reads CPU time from Linux's /proc.")
    if "nginx" in names and not find_program("nginx"):
        parser.error("nginx is not installed. `--only direct` does without it.")
    met = []
    with scratch_environment(options.postgresql) as (environment, _postgres):
        demo = ["demo_data", "--players", "2", "--solves", "40", "--days", "5"]
        subprocess.check_output([*SUDOKUSITE, *demo], env=environment)
        games = 6 * GAMES_A_SAMPLE * len(names)
        tokens = in_site(environment, "benchmarks.stalls_players.tokens", games)
        # With one worker, every stalled client is on the player's.
        with serving(environment, "--workers", "1") as site:
            for name in names:
                with behind(None if name == "direct" else name, site.port) as port:
                    met += measure(Route(name, site, port, tokens))
    sys.exit(not all(met))


if __name__ == "__main__":
    main()

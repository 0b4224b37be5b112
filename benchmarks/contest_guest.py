"""A guest who sends what a contest's pages send, on connections that stay open."""

import asyncio
import gzip
import json
import re
import secrets
import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from games.engine.solver import solve

# The lobby gives up on a poll after this long.
TIMEOUT_SECONDS = 8
# For requests that only prepare a run.
PATIENCE_SECONDS = 60
# The server closes a quiet connection, perhaps just as a request is sent, so old ones go.
REUSE_SECONDS = 10
# The last item is when it was last used.
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter, float]


class Failed(Exception):
    """A request that was refused or got no answer."""


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes

    def content(self) -> bytes:
        zipped = self.headers.get("content-encoding") == "gzip"
        return gzip.decompress(self.body) if zipped else self.body

    def json(self) -> Any:
        return json.loads(self.content())


class Browser:
    """Just enough HTTP/1.1, since a full client would take CPU from the servers beside it.

    With several ports, its requests take turns between them, as behind a load balancer.
    """

    def __init__(self, ports: list[int]) -> None:
        self.ports = ports
        self.cookies = {"csrftoken": secrets.token_hex(16)}
        self.idle: dict[int, list[Connection]] = {port: [] for port in ports}
        self.sent = secrets.randbelow(len(ports))
        self.timeout = PATIENCE_SECONDS

    async def get(self, path: str) -> Reply:
        return await self._send("GET", path, "", "")

    async def call(self, path: str, body: object) -> Any:
        reply = await self._send("POST", f"/api/v1/{path}/", json.dumps(body), "application/json")
        return reply.json()

    async def submit(self, path: str, fields: dict[str, str]) -> Reply:
        # The site tells one page's form from another's by its masked token. This mask is zero.
        token = {"csrfmiddlewaretoken": "a" * 32 + self.cookies["csrftoken"]}
        body = urlencode(token | fields)
        return await self._send("POST", path, body, "application/x-www-form-urlencoded")

    def close(self) -> None:
        for connections in self.idle.values():
            while connections:
                connections.pop()[1].close()

    async def _send(self, method: str, path: str, body: str, kind: str) -> Reply:
        self.sent += 1
        port = self.ports[self.sent % len(self.ports)]
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{port}",
            "Accept-Encoding: gzip",
            "Cookie: " + "; ".join(map("=".join, self.cookies.items())),
        ]
        if kind:
            lines += [f"Content-Type: {kind}", f"Content-Length: {len(body)}"]
            lines.append(f"X-CSRFToken: {self.cookies['csrftoken']}")
        name = f"{method} {'/'.join(part for part in path.split('/') if not part.isdigit())}"
        try:
            async with asyncio.timeout(self.timeout):
                reply = await self._exchange(port, "\r\n".join([*lines, "", body]).encode())
        except (OSError, EOFError) as error:
            raise Failed(f"{name}: {type(error).__name__}") from error
        if reply.status >= 400:
            raise Failed(f"{name} gave {reply.status}: {reply.content()[:120]!r}")
        return reply

    async def _exchange(self, port: int, request: bytes) -> Reply:
        idle = self.idle[port]
        while idle and time.monotonic() - idle[-1][2] > REUSE_SECONDS:
            idle.pop()[1].close()
        if idle:
            reader, writer, _used_at = idle.pop()
        else:
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write(request)
            reply = await self._read(reader)
        except BaseException:
            writer.close()
            raise
        idle.append((reader, writer, time.monotonic()))
        return reply

    async def _read(self, reader: asyncio.StreamReader) -> Reply:
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        headers = {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].strip().partition("=")
                self.cookies[cookie] = content
        body = await reader.readexactly(int(headers["content-length"]))
        return Reply(int(first.split()[1]), headers, body)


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

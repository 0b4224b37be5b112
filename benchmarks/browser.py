"""A client that costs little CPU, for benchmarks with hundreds of players or more."""

import asyncio
import gzip
import json
import re
import secrets
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

# For requests that only prepare a run.
PATIENCE_SECONDS = 60
# The server closes a quiet connection, perhaps just as a request is sent, so old ones go.
REUSE_SECONDS = 10
# The last item is when it was last used.
Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter, float]


def page_constant(script: str, name: str) -> float:
    """Read from the page's source, so that the load cannot drift from the real one."""
    source = (Path(__file__).parents[1] / "static/js" / script).read_text(encoding="utf-8")
    found = re.search(rf"^const {name} = ([\d._]+);", source, re.MULTILINE)
    if not found:
        raise SystemExit(f"{script} no longer sets {name}.")
    return float(found[1])


class Failed(Exception):
    """A request that was refused or got no answer."""

    def __init__(self, message: str, retry_seconds: float = 0) -> None:
        super().__init__(message)
        self.retry_seconds = retry_seconds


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
        self.timeout: float = PATIENCE_SECONDS
        self.headers: dict[str, str] = {}

    async def get(self, path: str, *headers: str) -> Reply:
        return await self._send("GET", path, "", "", *headers)

    async def call(self, path: str, body: object, *headers: str) -> Any:
        content = json.dumps(body), "application/json"
        return (await self._send("POST", f"/api/v1/{path}/", *content, *headers)).json()

    async def submit(self, path: str, fields: dict[str, str], *headers: str) -> Reply:
        # The site tells one page's form from another's by its masked token. This mask is zero.
        token = {"csrfmiddlewaretoken": "a" * 32 + self.cookies["csrftoken"]}
        body = urlencode(token | fields)
        return await self._send("POST", path, body, "application/x-www-form-urlencoded", *headers)

    def close(self) -> None:
        for connections in self.idle.values():
            while connections:
                connections.pop()[1].close()

    async def _send(self, method: str, path: str, body: str, kind: str, *headers: str) -> Reply:
        self.sent += 1
        port = self.ports[self.sent % len(self.ports)]
        lines = [
            f"{method} {path} HTTP/1.1",
            f"Host: 127.0.0.1:{port}",
            "Accept-Encoding: gzip",
            "Cookie: " + "; ".join(map("=".join, self.cookies.items())),
            *map(": ".join, self.headers.items()),
            *headers,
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
            message = f"{name} gave {reply.status}: {reply.content()[:120]!r}"
            raise Failed(message, float(reply.headers.get("retry-after", 0)))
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
        if reply.headers.get("connection") == "close":
            writer.close()
        else:
            idle.append((reader, writer, time.monotonic()))
        return reply

    async def _read(self, reader: asyncio.StreamReader) -> Reply:
        first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        status, headers = int(first.split()[1]), {}
        for line in lines:
            name, _, value = line.partition(": ")
            headers[name.lower()] = value
            if name.lower() == "set-cookie":
                cookie, _, content = value.partition(";")[0].strip().partition("=")
                self.cookies[cookie] = content
        body = await reader.readexactly(0 if status == 304 else int(headers["content-length"]))
        return Reply(status, headers, body)

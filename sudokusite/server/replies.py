"""Runs the WSGI application on threads, and sends its answer in pieces at the client's pace."""

import asyncio
import socket
import sys
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.db import close_old_connections
from django.utils import timezone, translation

# How ASGI hears from a client and speaks to it.
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]

# A piece of a download ends at whichever of these comes first.
PIECE_BYTES = 64 * 1024
PIECE_SECONDS = 0.02

# A download that takes nothing for this long is broken off.
STALLED_SECONDS = 60
# Python runs one thread at a time, so writing a download slows every other request. For a while
# after each of those, downloads rest for a multiple of the time that they work.
GIVE_WAY_SECONDS = 1
REST_PER_WORK = 3


class Reply:
    """A response and its latest piece. Most responses are complete with their first.

    Any thread may take the next piece, on its own database connection. So a streaming response
    must keep no cursor or transaction open between its chunks.
    """

    def __init__(self, application: WSGIApplication, environ: WSGIEnvironment) -> None:
        self.status = 500
        self.headers: list[tuple[bytes, bytes]] = []
        self.piece = b""
        self.is_complete = False
        self._response = application(environ, self._start_response)
        self._chunks = iter(self._response)
        self._fill_piece()
        if environ["REQUEST_METHOD"] == "HEAD":
            self.close()
        if not self.is_complete:
            # Django keeps these for each thread, and later pieces need the request's own.
            self._language = translation.get_language()
            self._time_zone = timezone.get_current_timezone()

    @property
    def has_length(self) -> bool:
        return any(name.lower() == b"content-length" for name, _value in self.headers)

    def take_next_piece(self) -> None:
        # As at the start of a request, since this thread's connection may have broken meanwhile.
        close_old_connections()
        with translation.override(self._language), timezone.override(self._time_zone):
            self._fill_piece()

    def close(self) -> None:
        """Django then tidies the database connection of the thread that calls this."""
        if not self.is_complete:
            self.is_complete = True
            if hasattr(self._response, "close"):
                self._response.close()

    def _start_response(
        self, status: str, headers: list[tuple[str, str]], exc_info: object = None
    ) -> Any:
        self.status = int(status[:3])
        # Django puts a space before each cookie.
        self.headers = [
            (name.encode("latin-1"), value.strip().encode("latin-1")) for name, value in headers
        ]

    def _fill_piece(self) -> None:
        is_streaming = getattr(self._response, "streaming", False)
        until = time.monotonic() + PIECE_SECONDS
        chunks, size = [], 0
        try:
            for chunk in self._chunks:
                chunks.append(chunk)
                size += len(chunk)
                if is_streaming and (size >= PIECE_BYTES or time.monotonic() >= until):
                    break
            else:
                self.close()
        except BaseException:
            self.close()
            raise
        self.piece = b"".join(chunks)


class Downloads:
    """The downloads of one worker. They take turns, and so use one thread between them."""

    def __init__(self, pool: Executor) -> None:
        self.pool = pool
        self.turn = asyncio.Lock()
        self.last_request_at = 0.0

    def give_way(self) -> None:
        self.last_request_at = time.monotonic()

    async def stream(self, reply: Reply, receive: Receive, send: Send) -> None:
        """If this ends early, granian breaks the connection, so the client knows that it did."""
        loop = asyncio.get_running_loop()
        began = time.monotonic()
        # granian takes pieces for a client that has left without complaint.
        left = asyncio.create_task(_until_disconnected(receive))
        try:
            while await _deliver(reply, send):
                if reply.is_complete or left.done():
                    break
                if reply.has_length:  # A file, whose pieces cost next to nothing.
                    await loop.run_in_executor(self.pool, reply.take_next_piece)
                else:
                    await self._take_piece_in_turn(reply, began)
        finally:
            left.cancel()
            if not reply.is_complete:
                await loop.run_in_executor(self.pool, reply.close)

    async def _take_piece_in_turn(self, reply: Reply, began: float) -> None:
        async with self.turn:
            worked = await asyncio.get_running_loop().run_in_executor(self.pool, _work_on, reply)
            if self.last_request_at > max(began, time.monotonic() - GIVE_WAY_SECONDS):
                await asyncio.sleep(worked * REST_PER_WORK)


def limit_stalled_connections(listener: socket.socket) -> None:
    """Sets options that every connection to this port inherits. Only Linux has both."""
    if sys.platform == "linux":
        with suppress(OSError):  # Some sandboxes lack them, and the site works without.
            # granian would keep the connection open for as long as it has something to send.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALLED_SECONDS * 1000)
            # The system would take megabytes for a client that reads nothing.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, 2 * PIECE_BYTES)


def _work_on(reply: Reply) -> float:
    """Gives the seconds of CPU that the next piece took."""
    before = time.thread_time()
    reply.take_next_piece()
    return time.thread_time() - before


async def _deliver(reply: Reply, send: Send) -> bool:
    """Says whether the client took the piece in time."""
    more = not reply.is_complete
    try:
        async with asyncio.timeout(STALLED_SECONDS):
            await send({"type": "http.response.body", "body": reply.piece, "more_body": more})
    except TimeoutError:
        return False
    return True


async def _until_disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass

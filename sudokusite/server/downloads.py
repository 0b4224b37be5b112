"""Sends a long response at the client's pace, with no thread held while the client is slow."""

import asyncio
import socket
import sys
import time
from concurrent.futures import Executor
from contextlib import suppress

from sudokusite.server.replies import PIECE_BYTES, Receive, Reply, Send

# A download that takes nothing for this long is broken off.
STALLED_SECONDS = 60
# Python runs one thread at a time, so writing a download slows every other request. For a while
# after each of those, downloads rest for a multiple of the time that they work.
GIVE_WAY_SECONDS = 1
REST_PER_WORK = 3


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

"""Runs the WSGI application, and takes its answer a piece at a time. All of this is on threads."""

import time
from collections.abc import Awaitable, Callable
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

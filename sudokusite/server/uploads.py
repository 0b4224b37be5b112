"""Takes in a request's body, within limits on its size, its time and the room that it needs."""

import asyncio
import logging
from contextlib import suppress
from io import BytesIO, RawIOBase
from tempfile import SpooledTemporaryFile
from typing import NoReturn, Self
from wsgiref.types import WSGIEnvironment

from django.utils.translation import gettext_lazy as _

from core.middleware import MAX_BODY_BYTES, MAX_UPLOAD_BYTES, BodyTooLarge, takes_uploads
from core.refusals import Refusal
from sudokusite.server.replies import Receive

# Shorter than the time that a stopping server waits for its requests.
SILENT_SECONDS = 20
# After its first minute a body must keep up this average, which no real connection is below.
FREE_SECONDS = 60
LEAST_BYTES_A_SECOND = 100
# A larger body goes to a temporary file, and a worker's files share the room.
IN_MEMORY_BYTES = 32 * 1024
ROOM_BYTES = 128 * 1024 * 1024

logger = logging.getLogger(__name__)


class BodyIncomplete(Refusal):
    status = 408
    code = "body_incomplete"
    detail = _("The request did not arrive in full, so nothing was done. Send it again.")


class NoRoomForBody(Refusal):
    status = 503
    code = "unavailable"
    detail = _("The site has no room for this upload just now. Try again shortly.")

    def headers(self) -> dict[str, str]:
        return {"Retry-After": "5"}


class Uploads:
    """The bodies that one worker holds in temporary files."""

    def __init__(self) -> None:
        self.sizes: dict[Upload, int] = {}  # The one that has been silent longest comes first.

    def make_room(self, upload: "Upload") -> bool:
        """Ends the most silent uploads if need be, so that they cannot keep a moving one out."""
        self.forget(upload)
        excess = sum(self.sizes.values()) + upload.size - ROOM_BYTES
        for other in list(self.sizes):
            if excess <= 0:
                break
            if other.deadline is not None:
                excess -= self.sizes.pop(other)
                other.give_up()
        self.sizes[upload] = upload.size
        return excess <= 0

    def forget(self, upload: "Upload") -> None:
        self.sizes.pop(upload, None)


class Upload:
    """One request's body, which is kept until the `with` block ends."""

    def __init__(self, uploads: Uploads) -> None:
        self.uploads = uploads
        self.file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115
        self.size = 0
        self.deadline: asyncio.Timeout | None = None  # Set while it waits for the client.

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._discard()

    async def receive(self, environ: WSGIEnvironment, receive: Receive) -> type[Refusal] | None:
        """Puts the body into `environ`, or gives the reason why the request cannot be run."""
        environ["wsgi.input"] = BytesIO()
        is_chunked = environ.pop("HTTP_TRANSFER_ENCODING", None) is not None
        length = 0 if is_chunked else int(environ.get("CONTENT_LENGTH", 0))
        if not length and not is_chunked:
            return None
        path = environ["PATH_INFO"]
        if not _is_too_large(length, path):
            if refusal := await self._read(path, receive):
                self._discard()
                return refusal
            length = self.size
        # The site refuses a body that is too large by its length, in the words that suit the page.
        environ["CONTENT_LENGTH"] = str(length)
        environ["wsgi.input"] = _Unread() if _is_too_large(length, path) else self.file
        return None

    def give_up(self) -> None:
        if self.deadline is not None and not self.deadline.expired():
            self.deadline.reschedule(0)

    async def _read(self, path: str, receive: Receive) -> type[Refusal] | None:
        clock = asyncio.get_running_loop().time
        started = clock()
        try:
            while not _is_too_large(self.size, path):
                earned = FREE_SECONDS + self.size / LEAST_BYTES_A_SECOND
                until = min(clock() + SILENT_SECONDS, started + earned)
                async with asyncio.timeout_at(until) as self.deadline:
                    message = await receive()
                if message["type"] == "http.disconnect":
                    return BodyIncomplete
                self.size += len(message["body"])
                if self.size > IN_MEMORY_BYTES and not self.uploads.make_room(self):
                    return NoRoomForBody
                # Popped, or a stalled upload would keep its last part in memory.
                self.file.write(message.pop("body"))
                if not message.get("more_body"):
                    break
            self.file.seek(0)
        except TimeoutError:
            return BodyIncomplete
        except OSError as error:
            logger.error("Could not keep an upload in the temporary folder: %s", error)
            return NoRoomForBody
        finally:
            self.deadline = None
        return None

    def _discard(self) -> None:
        self.uploads.forget(self)
        with suppress(OSError):  # Closing writes what is left, and the disk may be full.
            self.file.close()


class _Unread(RawIOBase):
    """Stands for a body that was too large to take in, so that no view reads it as empty."""

    def read(self, size: int | None = -1, /) -> NoReturn:
        raise BodyTooLarge(limit=MAX_UPLOAD_BYTES)


def _is_too_large(length: int, path: str) -> bool:
    return length > MAX_BODY_BYTES and (length > MAX_UPLOAD_BYTES or not takes_uploads(path))

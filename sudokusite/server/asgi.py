"""Stands between granian and Django, so that no thread ever waits for a client.

Everything that goes at the client's pace happens in one event loop. A request gets one of the
few threads once its whole body is in, and a download gets one for a piece at a time.
"""

import asyncio
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from queue import SimpleQueue
from typing import Any
from urllib.parse import unquote_to_bytes
from wsgiref.types import WSGIApplication, WSGIEnvironment

from django.core.handlers.wsgi import WSGIRequest
from django.db import connection

from core.errors import in_visitors_language, respond
from core.gate import LEAVE_POOL
from core.pace import QUEUED_AT
from core.refusals import Refusal
from sudokusite.server.replies import Downloads, Receive, Reply, Send
from sudokusite.server.uploads import Upload, Uploads


class Pool(Executor):
    """A fixed number of threads. One that has to wait for its turn at the gate is replaced."""

    def __init__(self, threads: int) -> None:
        self.jobs: SimpleQueue[tuple[Future[Any], Callable[[], Any]]] = SimpleQueue()
        self.thread = threading.local()
        for _thread in range(threads):
            self._add_thread()

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self.jobs.put((future, partial(fn, *args, **kwargs)))
        return future

    def leave(self) -> None:
        """The calling thread finishes its job outside the pool, and then ends."""
        if self.thread.is_in_pool:
            self._add_thread()
            self.thread.is_in_pool = False

    def _add_thread(self) -> None:
        threading.Thread(target=self._work, name="request", daemon=True).start()

    def _work(self) -> None:
        self.thread.is_in_pool = True
        while self.thread.is_in_pool:
            self._run(*self.jobs.get())
        connection.close()

    @staticmethod
    def _run(future: Future[Any], job: Callable[[], Any]) -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except BaseException as error:  # noqa: BLE001 (whoever awaits the future gets it)
                future.set_exception(error)


class Front:
    """An ASGI application that serves a WSGI one."""

    def __init__(self, application: WSGIApplication, threads: int) -> None:
        self.application = application
        self.pool = Pool(threads)
        self.uploads = Uploads()
        self.downloads = Downloads(self.pool)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        environ = _environ_of(scope) | {LEAVE_POOL: self.pool.leave}
        loop = asyncio.get_running_loop()
        with Upload(self.uploads) as upload:
            refusal = await upload.receive(environ, receive)
            application = _refusing(refusal) if refusal else self.application
            self.downloads.give_way()
            environ[QUEUED_AT] = time.monotonic()
            reply = await loop.run_in_executor(self.pool, Reply, application, environ)
        await send(
            {"type": "http.response.start", "status": reply.status, "headers": reply.headers}
        )
        if reply.is_complete:
            await send({"type": "http.response.body", "body": reply.piece})
        else:
            await self.downloads.stream(reply, receive, send)


def _environ_of(scope: dict[str, Any]) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "SERVER_PROTOCOL": f"HTTP/{scope['http_version']}",
        "REMOTE_ADDR": scope["client"][0],
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
    }
    for name, raw_value in scope["headers"]:
        # WSGI spells X_Forwarded_For as it does X-Forwarded-For, which only a proxy may set.
        if b"_" in name:
            continue
        key = name.decode("latin-1").upper().replace("-", "_")
        if key not in {"CONTENT_LENGTH", "CONTENT_TYPE"}:
            key = f"HTTP_{key}"
        value = raw_value.decode("latin-1")
        if key in environ and key.startswith("HTTP_"):
            separator = "; " if key == "HTTP_COOKIE" else ","
            value = environ[key] + separator + value
        environ[key] = value
    return environ


def _refusing(refusal: type[Refusal]) -> WSGIApplication:
    """Answers in the site's own shape and the visitor's language, and runs no view."""

    def application(environ: WSGIEnvironment, start_response: Any) -> list[bytes]:
        request = WSGIRequest(environ)
        with in_visitors_language(request):
            response = respond(request, refusal())
        response["Connection"] = "close"
        start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
        return [response.content]

    return application

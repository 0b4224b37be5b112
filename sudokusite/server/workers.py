"""granian, set up for Django: few threads, shared memory, and no worker left behind."""

import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.process import BaseProcess
from typing import Any

from django.core.handlers.wsgi import WSGIHandler
from django.db import connections
from django.utils.module_loading import import_string
from granian.constants import HTTPModes, Interfaces
from granian.http import HTTP1Settings
from granian.log import LogLevels
from granian.server.mp import MPServer

from sudokusite.server import memory, replies
from sudokusite.server.address import Address
from sudokusite.server.asgi import Front

if sys.platform != "win32":
    import resource

APPLICATION = "sudokusite.wsgi.application"
# Each thread holds a database connection; granian's default would allow hundreds.
THREADS_PER_WORKER = 4
# Idle keep-alive connections count towards this, and every player holds one.
CONNECTIONS_PER_WORKER = 16_384
# How long requests in flight get to finish when the server stops.
GRACE_SECONDS = 30
# What granian may hold for a connection in each direction, and so the most that headers may take.
BUFFER_BYTES = 128 * 1024


class PolledEvent(threading.Event):
    """On Windows before Python 3.14, Ctrl+C cannot interrupt the wait of a plain event."""

    def wait(self, timeout: float | None = None) -> bool:
        if timeout is not None:
            return super().wait(timeout)
        while not self.is_set():
            time.sleep(0.1)
        return True


class Server(MPServer):
    def __init__(self, address: Address, workers: int, on_ready: Callable[[], None]) -> None:
        super().__init__(
            APPLICATION,
            address=str(address.ip),
            port=address.port,
            # granian's own interface, RSGI, would queue a stalled download in memory without limit.
            interface=Interfaces.ASGINL,
            # HTTP/2 would let each connection hold hundreds of requests.
            http=HTTPModes.http1,
            http1_settings=HTTP1Settings(max_buffer_size=BUFFER_BYTES),
            workers=workers,
            backpressure=CONNECTIONS_PER_WORKER,
            websockets=False,
            respawn_failed_workers=True,
            workers_kill_timeout=GRACE_SECONDS,
            log_level=LogLevels.warning,
        )
        self.local = address.from_this_machine()
        self.on_ready = on_ready
        self.main_loop_interrupt = PolledEvent()
        self.under_nohup = (
            sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
        )

    def run(self) -> None:
        """Serve until SIGTERM, Ctrl+C or the closing of the terminal."""
        _allow_many_connections()
        if sys.platform == "linux":  # Python 3.14 no longer forks unless asked.
            multiprocessing.set_start_method("fork", force=True)
        # Loaded before the fork, the site's code is in memory once for all workers.
        import_string(APPLICATION)
        connections.close_all()
        memory.settle()
        spawn = _run_linux_worker if sys.platform == "linux" else None
        self.serve(spawn_target=spawn, target_loader=_load_front, wrap_loader=False)

    def signal_handler_reload(self, *args: Any, **kwargs: Any) -> None:
        """SIGHUP means that the terminal has closed. granian would replace its workers."""
        if not self.under_nohup:
            self.signal_handler_interrupt()  # type: ignore[no-untyped-call]

    def startup(self, spawn_target: Any, target_loader: Any) -> None:
        super().startup(spawn_target, target_loader)  # type: ignore[no-untyped-call]
        # Workers open the port themselves, a moment after they start.
        while not self.main_loop_interrupt.wait(0.02):
            if _is_listening(self.local):
                self.on_ready()
                return


def load_in_worker() -> WSGIHandler:
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=[parent], daemon=True).start()
    application: WSGIHandler = import_string(APPLICATION)
    return application


def _load_front() -> Front:
    if sys.platform != "win32":
        # A closing terminal signals the workers too, but it is for their parent to stop them.
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
    threads = min(THREADS_PER_WORKER, multiprocessing.cpu_count() * 2 + 1)
    return Front(load_in_worker(), threads)


def _run_linux_worker(number: int, name: str, load: Any, sockets: Any, *rest: Any) -> None:
    """Opens the worker's port for granian, which has no setting for a socket's options."""
    (specification, _), shared = sockets
    port = specification.build()
    with socket.socket(fileno=os.dup(port.get_fd())) as listener:
        replies.limit_stalled_connections(listener)
    MPServer._spawn_asgi_worker(number, name, load, ((None, port), shared), *rest)


def _stop_after(parent: BaseProcess) -> None:
    """A killed parent cannot stop its workers, and they would keep the port."""
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)


def _is_listening(address: Address) -> bool:
    try:
        socket.create_connection((str(address.ip), address.port), timeout=1).close()
    except OSError:
        return False
    return True


def _allow_many_connections() -> None:
    """The usual limit of 1,024 open files, or 256 on macOS, is fewer than a worker may need."""
    if sys.platform != "win32":
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * CONNECTIONS_PER_WORKER
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))

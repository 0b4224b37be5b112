"""`serve` stops with its terminal, and on a Ctrl+C that interrupts no wait, as on Windows."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from tests.remote import call
from tests.servers import (
    PATIENCE_SECONDS,
    SUDOKUSITE,
    free_port,
    has_ended,
    site_environment,
    wait_until,
)

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="These need a Unix terminal."),
]

IN_TERMINAL = "import os, sys; os.login_tty(0); os.execvp(sys.argv[1], sys.argv[1:])"
# `interrupt_main` marks Ctrl+C as pressed and wakes nothing, which is all that Windows does.
CTRL_C_ON_INPUT = """
import _thread, os, runpy, threading
threading.Thread(target=lambda: (os.read(0, 1), _thread.interrupt_main()), daemon=True).start()
runpy.run_module("sudokusite", run_name="__main__")
"""


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    return tmp_path_factory.mktemp("stopping")


@pytest.fixture
def serve(data_dir):
    """Runs `serve` through this command, and gives its process and port once it is ready."""
    processes = []

    def start(command, stdin):
        port = free_port()
        server = psutil.Popen(
            [*command, "serve", "--port", str(port), "--workers", "1"],
            env=site_environment(data_dir),
            stdin=stdin,
            stdout=subprocess.PIPE,
        )
        processes.append(server)
        return server, port

    yield start
    for server in processes:
        with suppress(psutil.NoSuchProcess):
            server.kill()


def wait_for_welcome(output):
    assert any(b"Ctrl+C" in line for line in output)


def test_closing_the_terminal_stops_the_site(serve):
    window, terminal = os.openpty()
    server, _port = serve([sys.executable, "-c", IN_TERMINAL, *SUDOKUSITE], terminal)
    os.close(terminal)
    with os.fdopen(window, "rb") as screen:
        wait_for_welcome(screen)
        (worker,) = server.children()
    assert server.wait(PATIENCE_SECONDS) == 0
    assert has_ended(worker)


@pytest.mark.needs("nohup")
def test_under_nohup_a_hang_up_changes_nothing(serve):
    server, port = serve(["nohup", *SUDOKUSITE], subprocess.DEVNULL)
    wait_for_welcome(server.stdout)
    (worker,) = server.children()
    for process in (server, worker):
        process.send_signal(signal.SIGHUP)
    # A server that had been told to stop would be gone before it had replaced its worker.
    assert call(port, "me/")[0] == 401
    assert server.children() == [worker]
    worker.kill()
    wait_until(lambda: has_ended(server) or set(server.children()) - {worker})
    assert not has_ended(server)


def test_a_ctrl_c_that_interrupts_no_wait_stops_the_site(serve):
    server, port = serve([sys.executable, "-c", CTRL_C_ON_INPUT], subprocess.PIPE)
    wait_for_welcome(server.stdout)
    assert call(port, "me/")[0] == 401
    server.stdin.close()
    assert server.wait(PATIENCE_SECONDS) == 0

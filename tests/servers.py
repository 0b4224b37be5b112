"""Real servers for tests, each on a free loopback port: PostgreSQL and `serve`."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import psycopg

from tests.programs import find_program

ROOT = Path(__file__).resolve().parent.parent
# With -P, PYTHONPATH chooses the code, and the current folder does not.
SUDOKUSITE = [sys.executable, "-P", "-m", "sudokusite"]
PATIENCE_SECONDS = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"Gave up waiting for {condition}")
        time.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def site_environment(data_dir, **settings):
    """The environment of a site that shares neither database nor settings with the test run."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("SUDOKU_", "DJANGO_", "DATABASE_URL"))
    }
    return inherited | {"PYTHONPATH": str(ROOT), "SUDOKU_DATA_DIR": str(data_dir)} | settings


class Postgres:
    """A throwaway PostgreSQL server, which a test may stop and start."""

    def __init__(self):
        self.port = free_port()
        self.folder = Path(tempfile.mkdtemp(prefix="sudokusite-postgres-"))
        self.databases = 0
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._control("init", "-o", "-U postgres -A trust -E UTF8 --locale=C --no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories="
        self._control("start", "-l", self.folder / "log", "-o", options)

    def stop(self, mode="fast"):
        self._control("stop", "-m", mode)

    def remove(self):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop("immediate")
        shutil.rmtree(self.folder)

    def create_database(self, *, migrated=False):
        """Return the URL of a new database: an empty one, or a copy of a migrated one."""
        template = self._migrated_template if migrated else "template1"
        self.databases += 1
        return self._create(f"site{self.databases}", template)

    @cached_property
    def _migrated_template(self):
        url = self._create("migrated", "template1")
        environment = site_environment(self.folder / "site", DATABASE_URL=url)
        subprocess.run([*SUDOKUSITE, "migrate", "-v0"], env=environment, check=True)
        return "migrated"

    def _create(self, name, template):
        address = f"postgres://postgres@127.0.0.1:{self.port}"
        with psycopg.connect(f"{address}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return f"{address}/{name}"

    def _control(self, *arguments):
        command = [find_program("postgresql"), "-s", "-D", self.folder / "data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True)


class Site:
    """`sudokusite serve` in a process of its own, with the code that PYTHONPATH names."""

    def __init__(self, environment, log, arguments=(), port=None):
        self.port = port or free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = log
        with log.open("wb") as output:
            self.process = psutil.Popen(
                [*SUDOKUSITE, "serve", "--port", str(self.port), *arguments],
                env=environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def wait_until_ready(self):
        wait_until(lambda: "Ctrl+C" in self.output or self.process.poll() is not None)
        assert self.process.poll() is None, self.output
        return self

    def get(self, path, headers=None):
        request = Request(self.url + path, headers=headers or {})
        return build_opener(ProxyHandler({})).open(request, timeout=PATIENCE_SECONDS)

    def kill(self):
        """`kill -9` of the server and its workers, so that nothing can finish a request."""
        processes = [self.process, *self.process.children(recursive=True)]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        wait_until(lambda: all(map(has_ended, processes)))

    def stop(self):
        with suppress(psutil.NoSuchProcess):
            self.process.terminate()
        return self.process.wait(PATIENCE_SECONDS)

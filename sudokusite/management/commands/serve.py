"""`serve`: everything between a fresh install and a running site."""

import os
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from sudokusite.server.address import Address, free_address, welcome
from sudokusite.server.prepare import collect_static_files, migrate, require_room, shared_metrics
from sudokusite.server.workers import Server

MAX_PORT = 65535
MAX_WORKERS = 256
# granian can run only one worker on Windows.
DEFAULT_WORKERS = 1 if sys.platform == "win32" else min(2, os.cpu_count() or 1)


class Command(BaseCommand):
    help = "Migrate the database, prepare the static files and serve the site."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="address to listen on; 0.0.0.0 lets the network in (default: %(default)s)",
        )
        parser.add_argument(
            "--port", type=int, default=8000, help="0 takes any free port (default: %(default)s)"
        )
        parser.add_argument(
            "--workers",
            type=int,
            default=DEFAULT_WORKERS,
            help="processes that answer requests; one per core is enough (default: %(default)s)",
        )

    def execute(self, *args: Any, **options: Any) -> None:
        with shared_metrics():  # Django's checks import the middleware.
            super().execute(*args, **options)

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if not 0 <= port <= MAX_PORT:
            raise CommandError(f"--port must be from 0 to {MAX_PORT}, not {port}.")
        if not 1 <= workers <= MAX_WORKERS:
            raise CommandError(f"--workers must be from 1 to {MAX_WORKERS}, not {workers}.")
        free_address(host, port)  # Refuse before migrating under a site that is still running.
        require_room()
        migrate()
        collect_static_files()
        address = free_address(host, port)
        Server(address, workers, on_ready=lambda: self._announce(address)).run()

    def _announce(self, address: Address) -> None:
        self.stdout.write(welcome(address))
        self.stdout.flush()

"""A real `serve` on scratch data and a free loopback port, and a Chromium to visit it."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.programs import find_program
from tests.servers import SUDOKUSITE, Postgres, Site, site_environment


@contextmanager
def running_site(*arguments: str, fill: str | None = None, **settings: str) -> Iterator[Site]:
    """`arguments` go to `serve` and `settings` into its environment.

    `fill` names a function, as `module.function`, that stores the site's data before it starts.
    """
    with scratch_environment(on_postgres=False) as (environment, _postgres):
        environment.update(settings)
        if fill:
            code = f"import {fill.rpartition('.')[0]}; {fill}()"
            for command in (["migrate"], ["shell", "--command", code]):
                subprocess.run([*SUDOKUSITE, *command, "-v0"], env=environment, check=True)
        with serving(environment, *arguments) as site:
            yield site


@contextmanager
def serving(environment: dict[str, str], *arguments: str) -> Iterator[Site]:
    """`serve` on the environment's data, with its log beside that folder."""
    log = Path(environment["SUDOKU_DATA_DIR"]).with_name("serve.log")
    site = Site(environment, log, arguments)
    try:
        yield site.wait_until_ready()
    finally:
        site.stop()


@contextmanager
def scratch_environment(on_postgres: bool) -> Iterator[tuple[dict[str, str], Postgres | None]]:
    """The environment of an empty site, and its throwaway PostgreSQL if it has one."""
    with TemporaryDirectory(prefix="sudokusite-") as scratch, ExitStack() as stack:
        postgres = Postgres() if on_postgres else None
        if postgres:
            stack.callback(postgres.remove)
            postgres.start()
        url = postgres.create_database() if postgres else ""
        yield site_environment(Path(scratch, "data"), DATABASE_URL=url), postgres


@contextmanager
def chromium(**options: Any) -> Iterator[Browser]:
    """The system's Chromium. `options` go to Playwright's `launch`."""
    program = find_program("chromium")
    if not program:
        raise SystemExit("Chromium is not installed; SUDOKU_CHROMIUM can give its path.")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, **options) as browser,
    ):
        yield browser

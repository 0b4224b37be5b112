"""`check --deploy`: the mistakes that hosts make. For the host, so in English like the log."""

import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from pathlib import Path

import psutil
from django.conf import settings
from django.core import checks
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from accounts.models import User
from sudokusite import data_folder, outages
from sudokusite.backup.schema import newer_release
from sudokusite.cli import command_name

if sys.platform != "win32":
    import resource

Messages = Iterator[checks.CheckMessage]

VARIABLES = {"DATABASE_URL"} | {
    f"SUDOKU_{name}"
    for name in (
        *("BACKUPS", "COMMAND", "CORS_ORIGINS", "DATA_DIR", "DB_POOL_MODE", "EMAIL_FROM"),
        *("EMAIL_URL", "METRICS_TOKEN", "MIN_MS_PER_CELL", "PICTURE_FONT", "PROXIES"),
        *("PUBLIC_URL", "REQUEST_LOG", "SECRET_KEY", "SIGNUP", "STAFF_2FA", "TIME_ZONE"),
    )
}
EXAMPLE = re.compile(r"(?<![\w-])example\.(org|com|net)(?![\w.-])|:PASSWORD@")
# Files in memory, and a container's own, which go when it is replaced.
FLEETING_FILE_SYSTEMS = {"tmpfs", "ramfs", "overlay"}
MIN_FREE_BYTES = 10**9
MIN_KEY_LENGTH = 50
MIN_OPEN_FILES = 16_384
DATABASE_CONNECTIONS_PER_WORKER = 6


def deploy_check(find: Callable[[], Messages]) -> Callable[[], Messages]:
    checks.register(lambda **_options: list(find()), "hosting", deploy=True)
    return find


def warning(number: int, problem: str, hint: str) -> checks.Warning:
    return checks.Warning(problem, hint, id=f"sudokusite.W{number:03}")


def error(number: int, problem: str, hint: str) -> checks.Error:
    """For what stops the site from working. It makes the exit status 1."""
    return checks.Error(problem, hint, id=f"sudokusite.E{number:03}")


@deploy_check
def check_address() -> Messages:
    if not settings.SUDOKU_PUBLIC_URL:
        yield warning(
            1,
            "SUDOKU_PUBLIC_URL is not set, so the site takes any host name and plain HTTP.",
            "Set it to the https:// address that players use.",
        )
    elif not settings.SUDOKU_PUBLIC_URL.startswith("https:"):
        yield warning(
            2,
            "SUDOKU_PUBLIC_URL is an http address, so passwords travel unencrypted.",
            "Put a proxy such as Caddy in front of the site, and change it to https://.",
        )
    elif not settings.SUDOKU_PROXIES:
        yield error(
            3,
            "SUDOKU_PUBLIC_URL is an https address, which needs a proxy, but SUDOKU_PROXIES is 0.",
            "Set it to the number of proxies in front of the site, usually 1.",
        )


@deploy_check
def check_variables() -> Messages:
    """Values are never repeated, since some hold passwords."""
    for name, value in sorted(os.environ.items()):
        if name.startswith("SUDOKU_") and name not in VARIABLES:
            alike = get_close_matches(name, VARIABLES, n=1, cutoff=0.75)
            yield warning(
                4,
                f"{name} is not one of the site's settings, so it does nothing.",
                f"Did you mean {alike[0]}?" if alike else "docs/hosting.md lists the settings.",
            )
        elif name in VARIABLES and (example := EXAMPLE.search(value)):
            yield warning(
                5,
                f"{name} still has an example's {example[0].strip(':@')} in it.",
                "Put your own value in its place.",
            )


@deploy_check
def check_safeguards() -> Messages:
    key = settings.SUDOKU_SECRET_KEY
    if key and (len(key) < MIN_KEY_LENGTH or len(set(key)) < 5):
        yield warning(
            6,
            "SUDOKU_SECRET_KEY is short or simple enough to guess.",
            f"Use at least {MIN_KEY_LENGTH} random characters, or unset it to have a key made.",
        )
    if not settings.SUDOKU_MIN_MS_PER_CELL:
        yield warning(
            7,
            "SUDOKU_MIN_MS_PER_CELL is 0, so a program's instant solve can top a leaderboard.",
            "Unset it, unless this site is for tests.",
        )


@deploy_check
def check_process() -> Messages:
    if sys.platform == "win32":
        return
    if os.geteuid() == 0:
        yield warning(
            8,
            "This runs as root, so a flaw in the site would expose the whole machine.",
            "Run the server and every command as a user of their own.",
        )
    # `serve` raises the soft limit itself.
    _, limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    if limit != resource.RLIM_INFINITY and limit < MIN_OPEN_FILES:
        yield warning(
            9,
            f"A process may open only {limit:,} files, and every connection takes one.",
            "Allow 65536, by LimitNOFILE under systemd or by ulimits in Compose.",
        )


@deploy_check
def check_backups() -> Messages:
    if not settings.SUDOKU_BACKUPS:
        yield warning(
            10,
            "SUDOKU_BACKUPS is off, so the site makes no backups, even before an upgrade.",
            "Unset it or name a folder, unless something else backs up the database.",
        )
        return
    try:
        tempfile.TemporaryFile(dir=_nearest_existing(settings.SUDOKU_BACKUPS)).close()
    except OSError as fault:
        yield error(
            11,
            data_folder.cannot_write(settings.SUDOKU_BACKUPS, fault),
            "Backups go there, so give it to the site's user, or change SUDOKU_BACKUPS.",
        )


@deploy_check
def check_folders() -> Messages:
    lasting = {"SUDOKU_BACKUPS": settings.SUDOKU_BACKUPS} if settings.SUDOKU_BACKUPS else {}
    # On PostgreSQL, all else in the data folder can be made again.
    if connection.vendor == "sqlite":
        lasting["SUDOKU_DATA_DIR"] = settings.DATA_DIR
    for name, folder in lasting.items():
        if _is_fleeting(folder):
            yield warning(
                12,
                f"{folder} is temporary, so a restart or a new container can empty it.",
                f"Set {name} to a folder that lasts, or mount a volume there.",
            )
    folders = [settings.DATA_DIR, *map(_nearest_existing, lasting.values())]
    for folder in {folder.stat().st_dev: folder for folder in folders}.values():
        if (free := shutil.disk_usage(folder).free) < MIN_FREE_BYTES:
            yield warning(
                13,
                f"The disk that holds {folder} has only {free // 10**6} MB free.",
                "Make room, since a full disk stops saves and backups.",
            )


def _nearest_existing(folder: Path) -> Path:
    # Unlike `Path.exists`, this does not raise below a folder that is closed to this user.
    return next(filter(os.path.exists, [folder, *folder.parents]))


def _is_fleeting(folder: Path) -> bool:
    mounts = {Path(disk.mountpoint): disk.fstype for disk in psutil.disk_partitions(all=True)}
    kind = next((mounts[path] for path in (folder, *folder.parents) if path in mounts), None)
    return kind in FLEETING_FILE_SYSTEMS or any(
        folder.is_relative_to(Path(path).resolve()) for path in (tempfile.gettempdir(), "/var/tmp")
    )


@deploy_check
def check_database() -> Messages:
    try:
        yield from _check_tables()
        if connection.vendor == "postgresql":
            yield from _check_postgres()
    except Error as fault:
        yield error(
            14, outages.describe(fault), "See that it is running, and that DATABASE_URL is right."
        )


def _check_tables() -> Messages:
    command = command_name()
    executor = MigrationExecutor(connection)
    if problem := newer_release(executor.loader.applied_migrations):
        yield error(15, problem, "Every server and command needs the same release.")
    elif not executor.loader.applied_migrations:
        yield warning(
            21,
            f"The database {connection.settings_dict['NAME']} is empty.",
            "Start the server, or if it has run, check SUDOKU_DATA_DIR and DATABASE_URL.",
        )
    elif executor.migration_plan(executor.loader.graph.leaf_nodes()):
        yield warning(
            16,
            "The database has not been migrated for this release.",
            f"Restart the server, or run `{command} migrate`.",
        )
    elif not User.objects.get_queryset().superusers().exists():
        yield warning(17, "The site has no admin.", f"Run `{command} createsuperuser`.")
    elif settings.SUDOKU_STAFF_2FA != "required":
        staff = User.objects.filter(is_staff=True, is_active=True)
        if names := [user.username for user in staff if not user.has_two_factor]:
            yield warning(
                20,
                f"Only a password protects these staff: {', '.join(names)}.",
                "They can set up two-factor log-in, and SUDOKU_STAFF_2FA=required makes them.",
            )


def _check_postgres() -> Messages:
    with connection.cursor() as cursor:
        for name in ("fsync", "synchronous_commit"):
            cursor.execute("SELECT current_setting(%s)", [name])
            if cursor.fetchone()[0] == "off":
                yield warning(
                    18,
                    f"PostgreSQL's {name} is off, so a power cut can lose what was saved.",
                    "Turn it on in postgresql.conf.",
                )
        # A limit of -1 is none, and LEAST skips NULL.
        cursor.execute(
            "SELECT LEAST(NULLIF(rolconnlimit, -1), NULLIF(datconnlimit, -1),"
            " current_setting('max_connections')::integer"
            " - current_setting('superuser_reserved_connections')::integer)"
            " FROM pg_roles, pg_database"
            " WHERE rolname = session_user AND datname = current_database()"
        )
        (allowed,) = cursor.fetchone()
    # Behind a pooler, a few are enough. Only `serve` knows its workers, so assume the usual two.
    is_pooled = connection.settings_dict.get("DISABLE_SERVER_SIDE_CURSORS")
    if allowed < 2 * DATABASE_CONNECTIONS_PER_WORKER and not is_pooled:
        yield warning(
            19,
            f"PostgreSQL allows the site {allowed} connections, too few for two workers.",
            f"Allow {DATABASE_CONNECTIONS_PER_WORKER} for each worker, by max_connections and any "
            "CONNECTION LIMIT, or use PgBouncer.",
        )

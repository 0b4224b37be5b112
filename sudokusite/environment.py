"""Reads settings from the environment, naming the variable when a value makes no sense."""

import logging
import os
import re
import sqlite3
import stat
import zoneinfo
from contextlib import suppress
from email.utils import parseaddr
from importlib import import_module, resources
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path

from sudokusite import data_folder

OWN_FILES = (
    "backups/before-upgrade-*.backup",
    "backups/daily-*.backup",
    "db.sqlite3",
    "migrate.lock",
    "secret_key",
    "secret_key.lock",
    "static.lock",
    "static/sudokusite",
)
SHORTEST_TOKEN = 20
SMTP_PORTS = {"smtp": 587, "smtps": 465, "smtp+plain": 25}
# Without these, a database host that has vanished holds a request for minutes.
POSTGRES_TIMEOUTS = {
    "connect_timeout": 3,
    "tcp_user_timeout": 10_000,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
}
# PostgreSQL then keeps the plans of repeated statements, which saves a quarter of a save's CPU.
# A statement can hold at most 65,535 values.
POSTGRES_PLANS = {"server_side_binding": True, "prepare_threshold": 1}

logger = logging.getLogger(__name__)

SYSTEM_ZONES = Path("/usr/share/zoneinfo")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more, not {value!r}.")
    return int(value)


def choice(name: str, *choices: str) -> str:
    """The first is the default."""
    value = text(name, choices[0])
    if value.lower() not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}.")
    return value.lower()


def metrics_token() -> str:
    token = text("SUDOKU_METRICS_TOKEN")
    if 0 < len(token) < SHORTEST_TOKEN:
        raise ImproperlyConfigured(
            f"SUDOKU_METRICS_TOKEN must have at least {SHORTEST_TOKEN} characters. "
            "`openssl rand -hex 20` makes one."
        )
    return token


def public_url() -> str:
    """Spelt as a browser spells it in `Origin`, or empty."""
    value = text("SUDOKU_PUBLIC_URL")
    return _origin(value, "SUDOKU_PUBLIC_URL") if value else ""


def cors_origins() -> list[str]:
    """The other sites whose scripts may call the API. Commas or spaces separate them."""
    values = text("SUDOKU_CORS_ORIGINS").replace(",", " ").split()
    return [_origin(value, "Each origin in SUDOKU_CORS_ORIGINS") for value in values]


def _origin(value: str, subject: str) -> str:
    problem = ImproperlyConfigured(
        f"{subject} must be http:// or https://, a host and perhaps a port, with no path, "
        f"such as https://sudoku.example.org, not {value!r}."
    )
    try:
        url = urlsplit(value)
        host, port = (url.hostname or "").encode("idna").decode(), url.port
    except ValueError:
        raise problem from None
    usual_port = {"http": 80, "https": 443}.get(url.scheme)
    has_more = url.path.strip("/") or url.query or url.fragment or "@" in url.netloc
    if not usual_port or has_more or not re.fullmatch(r"[a-z0-9.-]+|[a-f0-9:]+", host):
        raise problem
    host = f"[{host}]" if ":" in host else host.rstrip(".")
    return f"{url.scheme}://{host}" + ("" if port in {None, usual_port} else f":{port}")


def mail_server(site_url: str) -> dict[str, Any]:
    """Empty if the site sends no mail."""
    value = text("SUDOKU_EMAIL_URL")
    if not value:
        return {}
    # The value is not repeated, since it holds a password.
    problem = ImproperlyConfigured(
        "SUDOKU_EMAIL_URL must look like smtp://user:password@host:587, with smtp, smtps or "
        "smtp+plain, and with special characters percent-encoded."
    )
    try:
        url = urlsplit(value)
        port = url.port or SMTP_PORTS[url.scheme]
    except (KeyError, ValueError):
        raise problem from None
    if url.scheme not in SMTP_PORTS or not url.hostname or url.path.strip("/") or url.query:
        raise problem
    if not site_url:
        raise ImproperlyConfigured("SUDOKU_EMAIL_URL needs SUDOKU_PUBLIC_URL, for links in mail.")
    sender = text("SUDOKU_EMAIL_FROM")
    if "@" not in parseaddr(sender)[1]:
        raise ImproperlyConfigured(
            "SUDOKU_EMAIL_URL needs SUDOKU_EMAIL_FROM, an address such as sudoku@example.org."
        )
    return {
        "scheme": url.scheme,
        "host": url.hostname,
        "port": port,
        "user": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "sender": sender,
    }


def is_checkout(source: Path) -> bool:
    return (source / "run.py").exists() and (source / "pyproject.toml").exists()


def data_dir(source: Path) -> Path:
    """`data/` in a checkout; an installed package keeps its data in the user's own folder."""
    default = source / "data" if is_checkout(source) else user_data_path("sudokusite")
    folder = Path(text("SUDOKU_DATA_DIR", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"SUDOKU_DATA_DIR cannot be made: {error}") from error
    return folder


def keep_private(folder: Path, database: dict[str, Any]) -> None:
    """For what the host or an earlier release made. The umask sees to new files."""
    own = {path for pattern in OWN_FILES for path in folder.glob(pattern)}
    if database["ENGINE"].endswith("sqlite3"):
        own |= {Path(f"{database['NAME']}{end}") for end in ("", "-journal", "-shm", "-wal")}
    # A folder that holds anything of the host's keeps its mode, since other programs may read it.
    for path in (folder / "backups", folder / "static", folder):
        with suppress(OSError):
            if own.issuperset(path.iterdir()):
                own.add(path)
    for path in own:
        with suppress(OSError):  # It is missing, read-only or another user's.
            mode = stat.S_IMODE(path.stat().st_mode)
            # A sticky folder, such as /tmp, is there to be shared.
            if mode & data_folder.OTHERS and not mode & stat.S_ISVTX:
                path.chmod(mode & ~data_folder.OTHERS)


def backups_dir(folder: Path) -> Path | None:
    value = text("SUDOKU_BACKUPS", str(folder / "backups"))
    return None if value.lower() == "off" else Path(value).expanduser().resolve()


def picture_font() -> tuple[Path, int] | None:
    """A font's file and face. In a collection, `#2` after the path chooses the third face."""
    if not (value := text("SUDOKU_PICTURE_FONT")):
        return None
    path, face = re.findall(r"(.+?)(?:#(\d{1,3}))?$", value)[0]
    font = Path(path).expanduser().resolve(), int(face or 0)
    try:
        import_module("PIL.ImageFont").FreeTypeFont(font[0], index=font[1])
    except OSError as error:
        raise ImproperlyConfigured(
            f"SUDOKU_PICTURE_FONT must be a TrueType or OpenType file, not {value!r}: {error}."
        ) from error
    return font


def static_root(folder: Path) -> Path:
    """A folder of its own, since the host may keep files in `static/`."""
    root = folder / "static" / "sudokusite"
    try:
        root.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        problem = data_folder.cannot_write(folder, error)
        raise ImproperlyConfigured(f"{problem} SUDOKU_DATA_DIR chooses the folder.") from error
    return root


def secret_key(folder: Path) -> str:
    return data_folder.read_or_make(folder / "secret_key")


def time_zone() -> str:
    name = text("SUDOKU_TIME_ZONE") or _host_time_zone()
    if not is_zone(name):
        raise ImproperlyConfigured(
            f"SUDOKU_TIME_ZONE must be a name such as Asia/Shanghai, not {name!r}."
        )
    if known := system_name(name):
        return known
    raise ImproperlyConfigured(
        f"This system has no time zone {name}. Update its tzdata package, "
        "or set SUDOKU_TIME_ZONE to another name."
    )


def _host_time_zone() -> str:
    try:
        name = tzlocal.get_localzone_name() or "UTC"
    except (KeyError, ValueError):
        return "UTC"
    if is_zone(name):
        return name
    logger.warning("The host's time zone, %r, is unknown. Using UTC; set SUDOKU_TIME_ZONE.", name)
    return "UTC"


def pool_mode() -> str:
    """Empty unless the host has said how a pooler shares the database's connections."""
    name = "SUDOKU_DB_POOL_MODE"
    return choice(name, "session", "transaction") if text(name) else ""


def wal_is_safe(version: tuple[int, ...]) -> bool:
    """Older SQLite can lose a commit when two connections write and checkpoint at once."""
    return (
        version >= (3, 51, 3) or (3, 50, 7) <= version < (3, 51) or (3, 44, 6) <= version < (3, 45)
    )


def database(folder: Path) -> dict[str, Any]:
    config: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "db.sqlite3"}
    if url := text("DATABASE_URL"):
        try:
            config = dict(dj_database_url.parse(url))
        except ValueError as error:
            raise ImproperlyConfigured(
                "DATABASE_URL must look like postgres://user:password@host:5432/name."
            ) from error
    if config["ENGINE"].endswith("sqlite3"):
        journal = "WAL" if wal_is_safe(sqlite3.sqlite_version_info) else "TRUNCATE"
        config["OPTIONS"] = {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": f"PRAGMA journal_mode={journal}",
        }
    elif config["ENGINE"].endswith("postgresql"):
        _require_psycopg()
        config["OPTIONS"] = POSTGRES_TIMEOUTS | POSTGRES_PLANS | config.get("OPTIONS", {})
        if pool_mode() == "transaction":
            config["OPTIONS"]["prepare_threshold"] = None
            config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}


def _require_psycopg() -> None:
    """Where psycopg has no binary package, it needs PostgreSQL's own client library."""
    try:
        import_module("psycopg")
    except ImportError as error:
        missing = (
            "the package psycopg. Install it with pip"
            if error.name == "psycopg"
            else "its client library, libpq. Install that (on Debian, `apt install libpq5`)"
        )
        raise ImproperlyConfigured(
            f"DATABASE_URL asks for PostgreSQL, for which this machine lacks {missing}, "
            "or unset DATABASE_URL to use SQLite."
        ) from error


def is_zone(name: str) -> bool:
    try:
        zoneinfo.ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return False
    return True


def system_name(name: str) -> str | None:
    """This name, or another for the same zone, or None if the system has neither."""
    if not SYSTEM_ZONES.exists() or (SYSTEM_ZONES / name).exists():
        return name
    return next((one for one in _names_of(name) if (SYSTEM_ZONES / one).exists()), None)


def _names_of(name: str) -> list[str]:
    """The zone's main name, then its other names."""
    source = resources.files("tzdata.zoneinfo").joinpath("tzdata.zi").read_text(encoding="utf-8")
    # A link's line reads "L America/New_York US/Eastern".
    links = [line.split() for line in source.splitlines() if line.startswith("L ")]
    main_names = {alias: main for _, main, alias in links}
    main = main_names.get(name, name)
    return [main, *(alias for alias in main_names if main_names[alias] == main)]

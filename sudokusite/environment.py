"""Reads settings from the environment, naming the variable when a value makes no sense."""

import os
import secrets
import sqlite3
import tempfile
import zoneinfo
from pathlib import Path
from typing import Any

import dj_database_url
import tzlocal
from django.core.exceptions import ImproperlyConfigured
from platformdirs import user_data_path


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def number(name: str, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, 0 or more, not {value!r}.")
    return int(value)


def data_dir(source: Path) -> Path:
    """`data/` in a checkout; an installed package keeps its data in the user's own folder."""
    in_checkout = (source / "run.py").exists() and (source / "pyproject.toml").exists()
    default = source / "data" if in_checkout else user_data_path("sudokusite")
    folder = Path(text("SUDOKU_DATA_DIR", str(default))).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"SUDOKU_DATA_DIR cannot be made: {error}") from error
    return folder


def secret_key(folder: Path) -> str:
    if key := text("SUDOKU_SECRET_KEY"):
        return key
    path = folder / "secret_key"
    if not path.exists():
        # A link appears whole or not at all, so processes that start together agree on one key.
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        try:
            os.link(draft, path)
        except FileExistsError:
            pass
        except OSError:  # a file system without links
            Path(draft).replace(path)
        Path(draft).unlink(missing_ok=True)
    return path.read_text().strip()


def time_zone() -> str:
    if name := text("SUDOKU_TIME_ZONE"):
        try:
            zoneinfo.ZoneInfo(name)
        except (KeyError, ValueError, OSError) as error:
            raise ImproperlyConfigured(
                f"SUDOKU_TIME_ZONE must be a name such as Asia/Shanghai, not {name!r}."
            ) from error
        return name
    try:
        return tzlocal.get_localzone_name() or "UTC"
    except (KeyError, ValueError):
        return "UTC"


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
    return config | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}

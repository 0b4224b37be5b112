"""The command line: `sudokusite` and `run.py`, which need no set-up step, and `manage.py`."""

import os
import sys
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line, get_commands

from sudokusite import data_folder, environment, outages
from sudokusite.server import memory
from sudokusite.server.prepare import migrate

HELP_OPTIONS = {"-h", "--help", "--version"}
# These use no tables, or manage the schema themselves. Every other command migrates first.
UNMIGRATED_COMMANDS = {
    "backup",
    "check",
    "collectstatic",
    "compilemessages",
    "dbshell",
    "diffsettings",
    "findstatic",
    "grade",
    "makemessages",
    "makemigrations",
    "migrate",
    "optimizemigration",
    "restore",
    "sendtestemail",
    "serve",
    "showmigrations",
    "spectacular",
    "sqlmigrate",
    "squashmigrations",
    "startapp",
    "translations",
}


def manage() -> None:
    """Run a management command the usual Django way."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sudokusite.settings")
    os.environ.setdefault("SUDOKU_COMMAND", f"python {sys.argv[0]}")
    os.umask(data_folder.OTHERS)
    with _faults_in_one_line():
        execute_from_command_line(sys.argv)


def main() -> None:
    """Run a management command, `serve` by default, on a database that is up to date."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sudokusite.settings")
    arguments = with_default_command(sys.argv[1:])
    if "--version" in arguments or arguments == ["version"]:
        print(f"sudokusite {version()}")
        return
    os.umask(data_folder.OTHERS)
    memory.collect_rarely()
    with _faults_in_one_line():
        django.setup()
        if needs_tables(arguments):
            migrate()
        execute_from_command_line([command_name(), *arguments])


@contextmanager
def _faults_in_one_line() -> Iterator[None]:
    """What a host can mend needs no traceback. A bug keeps its own."""
    try:
        yield
    except (CommandError, ImproperlyConfigured) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        if outage := outages.outage_behind(error):
            sys.exit(outages.describe(outage))
        raise


def version() -> str:
    """A checkout runs without being installed."""
    source = Path(__file__).resolve().parent.parent
    if not environment.is_checkout(source):
        return metadata.version("sudokusite")
    return str(tomllib.loads((source / "pyproject.toml").read_text("utf-8"))["project"]["version"])


def command_name() -> str:
    """What the user typed to start this program, for messages that suggest another command."""
    return os.environ.get("SUDOKU_COMMAND", "sudokusite")


def with_default_command(arguments: list[str]) -> list[str]:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in HELP_OPTIONS):
        return ["serve", *arguments]
    return arguments


def needs_tables(arguments: list[str]) -> bool:
    name, *options = arguments
    if name not in get_commands() or HELP_OPTIONS.intersection(options):
        return False
    if name == "generate":
        return "--save" in options
    return name not in UNMIGRATED_COMMANDS

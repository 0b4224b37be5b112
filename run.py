#!/usr/bin/env python3
"""Set the site up in .venv and run it. Needs nothing but Python.

python3 run.py [--host H] [--port P]   serve the site
python3 run.py test [pytest options]   run the quick tests, or with --all every test
python3 run.py NAME [options]          run a management command
python3 run.py help                    list the commands
"""

# This file keeps to syntax that old Pythons can read, so that they get as far as the version check.

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Iterator

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

OLDEST_PYTHON = (3, 11)
WINDOWS = sys.platform == "win32"
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
LOCK = ROOT / ".venv.lock"
UNFINISHED = VENV / "unfinished"
# pip is given the last file of a list, which includes those before it.
SITE_REQUIREMENTS = ["requirements-site.txt"]
TEST_REQUIREMENTS = [*SITE_REQUIREMENTS, "requirements.txt"]
# The exact version of each of those, and of all that they bring.
VERSIONS = "requirements.lock"
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4", "--maxschedchunk=8"]
# What pip may say when it fails, and the advice for each. The first that matches is given.
PIP_FAILURES = {
    "No space left|Disk quota|not enough space": "The disk is full. Make room and try again.",
    "Permission denied|Read-only file system": "This user may not write where pip needs to.",
    "Retrying \\(|ConnectionError|ProxyError|SSLError|timed out|Connection broken": (
        "Check the network and try again."
    ),
    "subprocess-exited-with-error|Failed (to build|building)|Could not build wheels": (
        "A package has no ready-made build for this machine, and could not be compiled. "
        "docs/hosting.md says what to install, under 'ARM machines'."
    ),
    "No matching distribution": "A package has no release for this machine or this Python.",
}


class SetupFailed(Exception):
    """The message says what went wrong and what to do about it."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def check_python() -> None:
    if sys.version_info[:2] < OLDEST_PYTHON:
        raise SetupFailed(
            "This site needs Python {}.{} or later, and this is Python {}.{}. "
            "Install a newer one and run this file with it.".format(
                *OLDEST_PYTHON, *sys.version_info[:2]
            )
        )


def try_lock(file: IO[str]) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


@contextmanager
def setup_lock() -> Iterator[None]:
    """Both ends of `run.py generate | run.py grade -` start at once; only one may install."""
    with LOCK.open("a") as file:
        if not try_lock(file):
            say("Waiting for another run.py to finish installing...")
            while not try_lock(file):
                time.sleep(0.2)
        yield


def run_step(*command: object) -> int:
    """Run a step of the set-up, leaving standard input and output to the user's command."""
    words = [str(word) for word in command]
    return subprocess.call(words, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def run_pip(*arguments: object) -> "tuple[int, str]":
    """Like `run_step`, but also returns pip's complaints, which are shown as they come."""
    words = [str(word) for word in (PYTHON, "-m", "pip", *arguments)]
    complaints = []
    with subprocess.Popen(
        words, stdin=subprocess.DEVNULL, stdout=sys.stderr, stderr=subprocess.PIPE, errors="replace"
    ) as pip:
        for line in pip.stderr or ():
            say(line.rstrip())
            complaints.append(line)
    return pip.returncode, "".join(complaints)


def advice_for(complaints: str) -> str:
    for pattern, advice in PIP_FAILURES.items():
        if re.search(pattern, complaints):
            return advice
    return f"To start afresh, delete {VENV}, which holds none of your data."


def create_venv() -> None:
    say(f"Making a virtual environment in {VENV}")
    VENV.mkdir()
    UNFINISHED.touch()
    if run_step(sys.executable, "-m", "venv", VENV) != 0:
        shutil.rmtree(VENV)
        raise SetupFailed(
            "Python could not make a virtual environment. On Debian or Ubuntu, run "
            "`sudo apt install python3-venv`, then try again."
        )


def install(requirements: str) -> None:
    say(f"Installing {requirements}. This happens once, and again after an upgrade.")
    options = ["--quiet", "--disable-pip-version-check", "--constraint", ROOT / VERSIONS]
    if not sys.dont_write_bytecode:
        options.append("--no-compile")  # Python compiles the few modules it uses as it goes.
    UNFINISHED.touch()
    status, complaints = run_pip("install", *options, "-r", ROOT / requirements)
    if status >= 0:  # Unless it is killed, pip leaves no package half written.
        UNFINISHED.unlink()
    if status != 0:
        raise SetupFailed(
            f"pip could not install {requirements}; its message is above. {advice_for(complaints)}"
        )


def stamp(requirements: "list[str]") -> Path:
    """The file that exists once exactly these requirements are installed for this Python."""
    digest = hashlib.sha256(os.fsencode(PYTHON.resolve()))
    for name in [*requirements, VERSIONS]:
        digest.update((ROOT / name).read_bytes())
    return VENV / f"installed-{digest.hexdigest()[:16]}"


def is_installed(requirements: "list[str]") -> bool:
    return PYTHON.exists() and not UNFINISHED.exists() and stamp(requirements).exists()


def set_up(requirements: "list[str]") -> None:
    if is_installed(requirements):
        return
    with setup_lock():
        if is_installed(requirements):
            return
        if VENV.exists() and (UNFINISHED.exists() or not PYTHON.exists()):
            say("The last install was interrupted, or its Python is gone. Starting it afresh.")
            shutil.rmtree(VENV)
        if not VENV.exists():
            create_venv()
        for old in VENV.glob("installed-*"):
            old.unlink()
        install(requirements[-1])
        stamp(SITE_REQUIREMENTS).touch()
        stamp(requirements).touch()


def hand_over(module: str, arguments: "list[str]") -> int:
    """Become `python -m module`, so that signals and the exit status are the command's own."""
    search_path = filter(None, [str(ROOT), os.environ.get("PYTHONPATH")])
    os.environ["PYTHONPATH"] = os.pathsep.join(search_path)
    os.environ["SUDOKU_COMMAND"] = f"{'py' if WINDOWS else 'python3'} {sys.argv[0]}"
    # -P keeps a `games` or `core` in the current folder from standing in for the site's.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    # Windows has no exec. Ctrl+C reaches the command too, which then ends in its own time.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def run_tests(arguments: "list[str]") -> int:
    set_up(TEST_REQUIREMENTS)
    if Path.cwd() != ROOT:
        arguments = [anchor(argument) for argument in arguments]
        os.chdir(ROOT)
    is_whole_suite = "--all" in arguments or all(each.startswith("-") for each in arguments)
    return hand_over("pytest", IN_PARALLEL + arguments if is_whole_suite else arguments)


def anchor(argument: str) -> str:
    """Make a test's path absolute if it is relative to the current folder."""
    path, separator, test = argument.partition("::")
    looks_like_path = path.endswith(".py") or path in {".", ".."} or "/" in path or os.sep in path
    if looks_like_path and Path(path).exists():
        return f"{Path(path).resolve()}{separator}{test}"
    return argument


def main(arguments: "list[str]") -> int:
    try:
        check_python()
        if arguments in (["-h"], ["--help"]):
            print(__doc__)
            return 0
        if arguments[:1] == ["test"]:
            return run_tests(arguments[1:])
        set_up(SITE_REQUIREMENTS)
        return hand_over("sudokusite", arguments)
    except SetupFailed as failure:
        say(str(failure))
    except OSError as error:
        say(f"Could not set the site up: {error}")
    except KeyboardInterrupt:
        say("\nInterrupted. Run the same command again to finish the set-up.")
        return 130
    return 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

"""The last release, taken from git's history, for benchmarks that compare today's code with it."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.servers import ROOT

RELEASE = "1.1.0"
COMMIT = "1564a3bf9570c827d0ae39223d0a3658cbac2405"


@contextmanager
def release_folder() -> Iterator[Path]:
    """A scratch copy of the release's files."""
    command = ["git", "archive", "--format=zip", "-0", COMMIT]
    try:
        archive = subprocess.check_output(command, cwd=ROOT)
    except (OSError, subprocess.CalledProcessError) as error:
        raise SystemExit(
            f"This needs git and a clone that holds release {RELEASE}, commit {COMMIT}. "
            "In a shallow clone, run `git fetch --unshallow`."
        ) from error
    with TemporaryDirectory(prefix="sudokusite-release-") as scratch:
        ZipFile(BytesIO(archive)).extractall(scratch)
        yield Path(scratch)


def with_code(environment: dict[str, str], folder: Path) -> dict[str, str]:
    """The same site run by the code in `folder`, for `serving`, `in_site` or `SUDOKUSITE`."""
    return environment | {"PYTHONPATH": str(folder)}

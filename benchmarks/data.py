"""Finds the outside data sets, which are not part of the project."""

from argparse import ArgumentParser
from pathlib import Path


def data_folder(description: str | None) -> Path:
    """The folder named on the command line."""
    parser = ArgumentParser(description=description)
    parser.add_argument(
        "folder", nargs="?", type=Path, default="../shared/data", help="default: %(default)s"
    )
    folder: Path = parser.parse_args().folder
    return folder


def read_lines(folder: Path, name: str) -> list[str]:
    try:
        lines = (folder / name).read_text(encoding="utf-8").splitlines()
    except OSError as error:
        raise SystemExit(f"Cannot read {folder / name}: {error.strerror}.") from error
    if not lines:
        raise SystemExit(f"{folder / name} is empty.")
    return lines

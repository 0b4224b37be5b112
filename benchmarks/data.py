"""Reads the outside data sets, which are not part of the project."""

import csv
from argparse import ArgumentParser
from pathlib import Path


def data_parser(description: str | None) -> ArgumentParser:
    """A command line that takes the data's `folder`."""
    parser = ArgumentParser(description=description)
    parser.add_argument(
        "folder", nargs="?", type=Path, default="../shared/data", help="default: %(default)s"
    )
    return parser


def read_lines(folder: Path, name: str) -> list[str]:
    try:
        lines = (folder / name).read_text(encoding="utf-8").splitlines()
    except OSError as error:
        raise SystemExit(f"Cannot read {folder / name}: {error.strerror}.") from error
    if not lines:
        raise SystemExit(f"{folder / name} is empty.")
    return lines


def human_times(folder: Path) -> list[tuple[str, float]]:
    """Puzzles with their players' mean time in seconds."""
    rows = csv.DictReader(read_lines(folder, "human-times.csv"))
    return [(row["puzzle"].replace(".", "0"), float(row["mean_seconds"])) for row in rows]


def explainer_ratings(folder: Path) -> list[tuple[str, float]]:
    """Puzzles with Sukaku Explainer's rating."""
    rows = map(str.split, read_lines(folder, "explainer-ratings.txt"))
    return [(puzzle, float(rating)) for _, puzzle, rating in rows]


def solution_counts(folder: Path) -> list[tuple[str, int]]:
    """Grids with their number of solutions."""
    rows = (line.split(":") for line in read_lines(folder, "solution-counts.txt"))
    return [(row[0].replace(".", "0"), int(row[1])) for row in rows]

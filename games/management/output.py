"""Prints a command's results, one a line, in a way that suits both terminals and pipes."""

import os
import sys
from collections.abc import Iterable

from django.core.management.base import OutputWrapper
from tqdm import tqdm

CLOSED_PIPE = 141  # what a shell reports for a program that SIGPIPE ended


def print_lines(stdout: OutputWrapper, lines: Iterable[str], total: int | None, unit: str) -> None:
    """Show progress on standard error if that is a terminal. Stop if the reader goes away."""
    # Results that scroll past on the terminal show the progress, and would tear a bar.
    hidden = stdout.isatty() or not sys.stderr.isatty()
    try:
        with tqdm(total=total, unit=unit, disable=hidden, delay=0.3, leave=False) as progress:
            for line in lines:
                stdout.write(line)
                progress.update()
        stdout.flush()
    except BrokenPipeError:
        # Python flushes once more on its way out, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stdout.fileno())
        sys.exit(CLOSED_PIPE)

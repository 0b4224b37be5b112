"""The command line."""

import os
import sys

from django.core.management import execute_from_command_line


def manage() -> None:
    """Run a management command the usual Django way."""
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sudokusite.settings")
    execute_from_command_line(sys.argv)

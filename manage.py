#!/usr/bin/env python3
"""Django's command line, for an environment that has the requirements installed."""

from sudokusite.cli import manage

if __name__ == "__main__":
    manage()

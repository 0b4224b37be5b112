"""The site as it is served, with one more route."""

from sudokusite.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.baseline.urls"

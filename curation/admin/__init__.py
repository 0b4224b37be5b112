"""The admin for games, levels, solves and reports. Importing a module registers its pages."""

from curation.admin import (  # noqa: F401
    dailies,
    dashboard,
    featured,
    games,
    imports,
    levels,
    reports,
    solves,
    suggestions,
)

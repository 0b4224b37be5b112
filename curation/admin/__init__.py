"""The admin for games, levels and solves. Importing a module registers its pages."""

from curation.admin import games, levels, solves

__all__ = ["games", "levels", "solves"]

"""The admin for games, levels and solves. Importing a module registers its pages."""

from curation.admin import dailies, games, levels, solves

__all__ = ["dailies", "games", "levels", "solves"]

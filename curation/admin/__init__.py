"""The admin for games, levels and solves. Importing a module registers its pages."""

from curation.admin import dailies, games, imports, levels, solves, suggestions

__all__ = ["dailies", "games", "imports", "levels", "solves", "suggestions"]

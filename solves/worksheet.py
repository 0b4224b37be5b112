"""Lays games out on pages: first the puzzles, and then their answer keys."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.gate import take_turn
from core.links import public_link
from core.qr import qr_svg
from games.drawing import Cell, grid_rows
from games.models import Game, Variant
from games.variants import RULES, kind_label

ANSWERS_ON_A_PAGE = 6
# Their rules name only what they add to the classic one.
ON_TOP_OF_CLASSIC = (Variant.DIAGONAL, Variant.KILLER)


@dataclass(frozen=True)
class Figure:
    number: int  # the same on a puzzle and on its answer
    game: Game
    url: str = ""  # A puzzle has one, and an answer has none.

    @property
    def label(self) -> str:
        return kind_label(self.game.variant, self.game.level_id)

    @property
    def rows(self) -> list[list[Cell]]:
        # Drawing a whole worksheet takes seconds, so others may go between its grids.
        take_turn()
        game = self.game
        digits = None if self.url else game.answer
        return grid_rows(game.puzzle, digits, geometry=game.geometry)

    @property
    def qr(self) -> str:
        return self.url and qr_svg(self.url, _("QR code for this game’s link"))


@dataclass(frozen=True)
class Page:
    figures: Sequence[Figure]
    places: int
    is_key: bool

    @property
    def rules(self) -> list[str]:
        """All of them, since whoever is handed the page may never have seen a Sudoku."""
        variants = [Variant(figure.game.variant) for figure in self.figures]
        if any(variant in ON_TOP_OF_CLASSIC for variant in variants):
            variants.insert(0, Variant.CLASSIC)
        return [str(RULES[variant]) for variant in dict.fromkeys(variants)]


def puzzle_pages(request: HttpRequest, games: Sequence[Game], places: int) -> list[Page]:
    figures = [
        Figure(number, game, public_link(request, game.get_absolute_url()).url)
        for number, game in enumerate(games, 1)
    ]
    return _pages(figures, places, is_key=False)


def key_pages(games: Sequence[Game]) -> list[Page]:
    figures = [Figure(number, game) for number, game in enumerate(games, 1)]
    return _pages(figures, ANSWERS_ON_A_PAGE, is_key=True)


def _pages(figures: Sequence[Figure], places: int, *, is_key: bool) -> list[Page]:
    starts = range(0, len(figures), places)
    return [Page(figures[start : start + places], places, is_key) for start in starts]

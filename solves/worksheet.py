"""Lays games out on pages: first the puzzles, and then their answer keys."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.links import public_link
from core.qr import qr_svg
from games.drawing import Cell, grid_rows
from games.models import Game, Variant
from games.variants import RULES, kind_label

ANSWERS_ON_A_PAGE = 6


@dataclass(frozen=True)
class Figure:
    number: int  # the same on a puzzle and on its answer
    game: Game
    rows: list[list[Cell]]
    qr: str = ""

    @property
    def label(self) -> str:
        return kind_label(self.game.variant, self.game.level_id)


@dataclass(frozen=True)
class Page:
    figures: Sequence[Figure]
    places: int
    is_key: bool

    @property
    def rules(self) -> list[str]:
        variants = dict.fromkeys(Variant(figure.game.variant) for figure in self.figures)
        return [str(RULES[variant]) for variant in variants]


def puzzle_pages(request: HttpRequest, games: Sequence[Game], places: int) -> list[Page]:
    caption = _("QR code for this game’s link")
    figures = [
        Figure(
            number,
            game,
            grid_rows(game.puzzle, geometry=game.geometry),
            qr_svg(public_link(request, game.get_absolute_url()).url, caption),
        )
        for number, game in enumerate(games, 1)
    ]
    return _pages(figures, places, is_key=False)


def key_pages(games: Sequence[Game]) -> list[Page]:
    figures = [
        Figure(number, game, grid_rows(game.puzzle, game.answer, geometry=game.geometry))
        for number, game in enumerate(games, 1)
    ]
    return _pages(figures, ANSWERS_ON_A_PAGE, is_key=True)


def _pages(figures: Sequence[Figure], places: int, *, is_key: bool) -> list[Page]:
    starts = range(0, len(figures), places)
    return [Page(figures[start : start + places], places, is_key) for start in starts]

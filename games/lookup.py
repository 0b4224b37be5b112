"""Finds a level or a game by what a player sent."""

from django.utils.translation import gettext_lazy as _

from core.refusals import NotFound
from games.engine.techniques import TECHNIQUES
from games.models import Game, LevelName


class UnknownLevel(NotFound):
    code = "unknown_level"
    detail = _("There is no such level. The levels are: %(levels)s.")


class UnknownGame(NotFound):
    code = "unknown_game"
    detail = _("There is no game with this code. Check that the link is whole.")


class UnknownTechnique(NotFound):
    code = "unknown_technique"
    detail = _("There is no technique with this name.")


def find_technique(name: str) -> str:
    if name not in TECHNIQUES:
        raise UnknownTechnique
    return name


def find_level(name: str) -> LevelName:
    if name not in LevelName.values:
        raise UnknownLevel(levels=", ".join(LevelName.values))
    return LevelName(name)


def find_game(code: str) -> Game:
    plausible = code.isascii() and code.isalnum()
    game = Game.objects.reachable().filter(code=code.lower()).first() if plausible else None
    if game is None:
        raise UnknownGame
    return game

"""Chooses games for paper, which marks them as seen."""

from typing import Any

from django.http import HttpRequest
from rest_framework.request import Request

from core.links import public_link
from games.lookup import find_game
from games.models import Game
from solves.play.seen import mark_seen
from solves.play.start import deal_for_paper
from solves.starting import starter

SHEET_SIZES = (1, 2, 4, 6)


def choose_games(request: HttpRequest | Request, wish: dict[str, Any]) -> list[Game]:
    if "level" in wish:
        player = starter(request, wish["count"])
        return [deal_for_paper(player, wish["level"]) for _game in range(wish["count"])]
    game = find_game(wish["game"])
    mark_seen(starter(request), [game.pk])
    return [game]


def describe_printed(request: HttpRequest | Request, game: Game) -> dict[str, Any]:
    url = public_link(request, game.get_absolute_url()).url
    return {"code": game.code, "level": game.level_id, "puzzle": game.puzzle, "url": url}

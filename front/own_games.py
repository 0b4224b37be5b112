"""Stores a puzzle that a player entered, as a game that they have seen."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from accounts.players import ensure_player
from core.refusals import Refusal
from games.entering import enter_puzzle
from games.models import Game
from solves.play.seen import mark_seen


class NotAvailable(Refusal):
    status = 409
    code = "not_available"
    detail = _("This puzzle cannot be played here yet. Try again another day.")


def store_own_game(request: HttpRequest | Request, text: str, variant: str | None = None) -> Game:
    game = enter_puzzle(text, variant)
    mark_seen(ensure_player(request), [game.pk])
    if game.is_secret:
        raise NotAvailable
    return game

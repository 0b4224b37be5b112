"""Stores a puzzle that a player entered, as a game that they have seen."""

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from accounts.players import current_player, ensure_player
from core.refusals import Refusal
from games.engine.assessment import Refused
from games.engine.formats import Entry
from games.entering import store_entered
from games.models import Game
from games.problems import NotAPuzzle
from solves.copies import assess_entered
from solves.play.seen import mark_seen


class NotAvailable(Refusal):
    status = 409
    code = "not_available"
    detail = _("This puzzle cannot be played here yet. Try again another day.")


def store_own_game(request: HttpRequest | Request, entry: Entry, *, as_help: bool) -> Game:
    result = assess_entered(current_player(request), entry, as_help=as_help)
    if isinstance(result, Refused):
        raise NotAPuzzle(result.error)
    game = store_entered(result)
    mark_seen(ensure_player(request), [game.pk])
    if game.is_secret:
        raise NotAvailable
    return game

"""Stores a puzzle that a player brings, as a game that they have seen."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from rest_framework.request import Request

from accounts.models import Player
from accounts.players import current_player, ensure_player
from core.refusals import Refusal
from games.engine.assessment import Refused
from games.engine.formats import Entry
from games.entering import NotAPuzzle, store_entered
from games.models import Game
from solves.copies import assess_entered
from solves.models import Seen
from solves.play.start import mark_seen


class NotAvailable(Refusal):
    status = 409
    code = "not_available"
    detail = _("This puzzle cannot be played here yet. Try again another day.")


def store_own_game(request: HttpRequest | Request, entry: Entry, *, as_help: bool) -> Game:
    game = store_as_seen(request, entry, as_help=as_help)
    Seen.objects.filter(player=current_player(request), game=game).update(brought=True)
    return game


def store_as_seen(request: HttpRequest | Request, entry: Entry, *, as_help: bool = False) -> Game:
    """Without listing it among those that the player has brought one by one."""
    result = assess_entered(current_player(request), entry, as_help=as_help)
    if isinstance(result, Refused):
        raise NotAPuzzle(result.error)
    game = store_entered(result)
    mark_seen(ensure_player(request), [game.pk])
    if game.is_secret:
        raise NotAvailable
    return game


def brought_by(player: Player) -> QuerySet[Seen]:
    """The latest first. A curator may have scheduled one of their own as a daily since."""
    brought = Seen.objects.filter(player=player, brought=True, game__in=Game.objects.reachable())
    return brought.select_related("game").order_by("-at", "-pk")

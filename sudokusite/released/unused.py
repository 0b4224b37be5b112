"""Released names that the site itself no longer uses."""

from django.db import transaction
from django.http import HttpRequest
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from games.models import Game, Variant
from games.stock import make_game
from ratings.votes import verdicts_of
from solves.models import Attempt
from solves.play.seen import mark_seen
from solves.play.start import unseen_game


def verdict_on(attempt: Attempt) -> str | None:
    return verdicts_of(attempt.player_id, attempt.game_id).first()


def deal_for_paper(player: Player, level: str) -> Game:
    """A classic game that the player had not seen, and now has."""
    while True:
        with transaction.atomic():
            player.lock()
            if game := unseen_game(player, level, Variant.CLASSIC):
                mark_seen(player, [game.pk])
                return game
        make_game(level)


class EnglishAdminMiddleware(MiddlewareMixin):
    """Keeps the admin in English, whatever the person's language."""

    def process_request(self, request: HttpRequest) -> None:
        if request.path.startswith("/admin/"):
            translation.activate("en")

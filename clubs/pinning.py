"""Finds the game that an owner wants to pin. Nothing here shows it or marks it seen."""

import re
from collections.abc import Mapping

from django.utils.translation import gettext as _

from accounts.models import Player
from core.refusals import Invalid
from games.lookup import find_game
from games.models import Game
from games.stock import MAX_DUPLICATES, CannotGenerate, generate_game, store
from games.variants import find_level_of, find_variant
from solves.models import Attempt
from solves.play.access import own_attempt

RECENT_GAMES = 8
# What the address bar holds during a game and after it.
ATTEMPT_LINK = re.compile(r"/(?:play|result)/([0-9]{1,18})/")


def game_as_asked(player: Player, params: Mapping[str, str]) -> Game:
    """Call this outside any transaction, since it may generate."""
    if ("game" in params) == ("level" in params):
        raise Invalid("game", _("Give either a game or a level."))
    if "level" in params:
        variant = find_variant(params.get("variant"))
        level = find_level_of(variant, params["level"])
        # Unlisted, so that no member is dealt it by chance.
        for _try in range(MAX_DUPLICATES):
            game = store(generate_game(level, variant), Game.Status.UNLISTED)[0]
            # A small grid's new game may be one that the offline stock has already.
            if not game.is_for_offline:
                return game
        raise CannotGenerate
    text = params["game"].strip()
    if link := ATTEMPT_LINK.search(text):
        return find_game(own_attempt(player, int(link[1])).game.code)
    return find_game(text)


def recent_attempts(player: Player) -> list[Attempt]:
    """The player's latest attempts, one for each game."""
    latest = Attempt.objects.filter(player=player).select_related("game").order_by("-pk")
    latest = latest.exclude(game__status=Game.Status.OFFLINE)
    by_game: dict[int, Attempt] = {}
    for attempt in latest[:RECENT_GAMES]:
        by_game.setdefault(attempt.game_id, attempt)
    return list(by_game.values())

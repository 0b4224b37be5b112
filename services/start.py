"""Reads what a form or an API call asks to start."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from rest_framework.request import Request

from accounts.models import Player
from accounts.players import current_player, require_player
from contests.joining import enter
from core.parsing import read_date
from game_collections.access import code_in
from game_collections.playing import record_play
from games.dailies import require_playable
from games.lookup import find_game, find_level, find_technique
from games.variants import find_level_of, find_variant, require_classic_daily
from solves.challenges import enter_result, find_challenge, take_up
from solves.copies import refuse_copy_of_open_game
from solves.models import Attempt, Source
from solves.play.access import starter
from solves.play.start import deal, practise, start_daily, start_game
from solves.refusals import NotInContest


def start_attempt(
    request: HttpRequest | Request, params: Mapping[str, Any]
) -> tuple[Attempt, bool]:
    """True if the attempt is new. Parameters are checked first, so that bad ones make no guest."""
    if "contest" in params:
        # It makes no game, so it counts towards no limit. The player's own setting is ignored.
        if params.get("relaxed") in (True, "1"):
            raise NotInContest
        return enter(current_player(request), params["contest"])
    if "challenge" in params:
        challenge = find_challenge(params["challenge"])
        player = starter(request)
        return take_up(player, challenge, relaxed=_is_relaxed(request, player, params))
    if "enter" in params:
        challenge = find_challenge(params["enter"])
        return enter_result(require_player(request), challenge), False
    for name, source in (("game", Source.LINK), ("own", Source.OWN)):
        if name in params:
            game = find_game(params[name])
            player = starter(request)
            refuse_copy_of_open_game(player, game)
            started = start_game(player, game, source, relaxed=_is_relaxed(request, player, params))
            if "collection" in params:
                code = code_in(params["collection"])
                record_play(started[0], code, anonymous="anonymous" in params)
            return started
    if "daily" in params:
        require_classic_daily(find_variant(params.get("variant")))
        level, day = find_level(params["daily"]), read_date(params.get("date"))
        require_playable(day)
        player = starter(request)
        return start_daily(player, level, day, relaxed=_is_relaxed(request, player, params))
    if "practice" in params:
        technique = find_technique(params["practice"])
        player = starter(request)
        return practise(player, technique, relaxed=_is_relaxed(request, player, params))
    return deal_attempt(request, params)


def deal_attempt(
    request: HttpRequest | Request, params: Mapping[str, Any], *, resume: bool = True
) -> tuple[Attempt, bool]:
    variant = find_variant(params.get("variant"))
    level = find_level_of(variant, params.get("level", ""))
    player = starter(request)
    relaxed = _is_relaxed(request, player, params)
    return deal(player, level, resume=resume, variant=variant, relaxed=relaxed)


def _is_relaxed(request: HttpRequest | Request, player: Player, params: Mapping[str, Any]) -> bool:
    """A form follows the player's setting unless it says otherwise. The API ignores the setting."""
    if isinstance(request, Request):
        return bool(params.get("relaxed"))
    if params.get("ranked") == "1":
        return False
    return params.get("relaxed") == "1" or player.preferences.get("relaxed") is True

"""Reads what a form or an API call asks to start."""

from collections.abc import Mapping
from typing import Any, cast

from django.http import HttpRequest
from rest_framework.request import Request

from accounts.models import Player
from accounts.players import current_player, require_player
from core.dates import read_date
from games.dailies import require_playable
from games.lookup import find_game, find_level, find_technique
from games.variants import find_level_of, find_variant, require_classic_daily
from solves.challenges.racing import enter_result, find_challenge, take_up
from solves.copies import refuse_copy_of_open_game
from solves.models import Attempt, Source
from solves.play.access import starter
from solves.play.start import deal, practise, start_daily, start_game
from solves.refusals import NotInContest
from solves.signals import contest_attempt_wanted


def start_as_asked(request: HttpRequest | Request, wish: Mapping[str, Any]) -> tuple[Attempt, bool]:
    """The wish is checked first, so that a bad one makes no guest."""
    if "contest" in wish:
        return _enter_contest(request, wish)
    if "challenge" in wish:
        challenge = find_challenge(wish["challenge"])
        player = starter(request)
        return take_up(player, challenge, relaxed=_is_relaxed(request, player, wish))
    if "enter" in wish:
        challenge = find_challenge(wish["enter"])
        return enter_result(require_player(request), challenge), False
    if "game" in wish:
        game = find_game(wish["game"])
        player = starter(request)
        refuse_copy_of_open_game(player, game)
        return start_game(player, game, relaxed=_is_relaxed(request, player, wish))
    if "own" in wish:
        game = find_game(wish["own"])
        player = starter(request)
        refuse_copy_of_open_game(player, game)
        return start_game(player, game, Source.OWN, relaxed=_is_relaxed(request, player, wish))
    if "daily" in wish:
        require_classic_daily(find_variant(wish.get("variant")))
        level, day = find_level(wish["daily"]), read_date(wish.get("date"))
        require_playable(day)
        player = starter(request)
        return start_daily(player, level, day, relaxed=_is_relaxed(request, player, wish))
    if "practice" in wish:
        technique = find_technique(wish["practice"])
        player = starter(request)
        return practise(player, technique, relaxed=_is_relaxed(request, player, wish))
    return deal_as_asked(request, wish)


def deal_as_asked(
    request: HttpRequest | Request, wish: Mapping[str, Any], *, resume: bool = True
) -> tuple[Attempt, bool]:
    variant = find_variant(wish.get("variant"))
    level = find_level_of(variant, wish.get("level", ""))
    player = starter(request)
    return deal(
        player, level, resume=resume, variant=variant, relaxed=_is_relaxed(request, player, wish)
    )


def _enter_contest(request: HttpRequest | Request, wish: Mapping[str, Any]) -> tuple[Attempt, bool]:
    """It makes no game, so it counts towards no limit. The player's own setting is ignored."""
    if wish.get("relaxed") in (True, "1"):
        raise NotInContest
    [(_receiver, entered)] = contest_attempt_wanted.send(
        Attempt, player=current_player(request), code=wish["contest"]
    )
    return cast("tuple[Attempt, bool]", entered)


def _is_relaxed(request: HttpRequest | Request, player: Player, wish: Mapping[str, Any]) -> bool:
    """A form follows the player's setting unless it says otherwise. The API ignores the setting."""
    if isinstance(request, Request):
        return bool(wish.get("relaxed"))
    if wish.get("ranked") == "1":
        return False
    return wish.get("relaxed") == "1" or player.preferences.get("relaxed") is True

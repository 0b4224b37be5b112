"""Reads what a form or an API call asks to start."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from rest_framework.request import Request

from accounts.players import ensure_player
from core.dates import read_date
from games.dailies import require_playable
from games.lookup import find_game, find_level, find_technique
from solves.challenges.racing import find_challenge, take_up
from solves.models import Attempt, Source
from solves.play.start import deal, practise, start_daily, start_game


def start_as_asked(request: HttpRequest | Request, wish: Mapping[str, Any]) -> tuple[Attempt, bool]:
    """The wish is checked first, so that a bad one makes no guest."""
    if "challenge" in wish:
        challenge = find_challenge(wish["challenge"])
        return take_up(ensure_player(request), challenge)
    if "game" in wish:
        game = find_game(wish["game"])
        return start_game(ensure_player(request), game)
    if "own" in wish:
        game = find_game(wish["own"])
        return start_game(ensure_player(request), game, Source.OWN)
    if "daily" in wish:
        level, day = find_level(wish["daily"]), read_date(wish.get("date"))
        require_playable(day)
        return start_daily(ensure_player(request), level, day)
    if "practice" in wish:
        technique = find_technique(wish["practice"])
        return practise(ensure_player(request), technique)
    level = find_level(wish.get("level", ""))
    return deal(ensure_player(request), level)

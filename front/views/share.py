"""A game's link and its picture. Neither shows digits: those come with the POST that starts it."""

from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.players import current_player
from contests.access import find_contest
from core.links import public_link
from core.paging import page_number
from front.identity import current_identity
from front.views import pupil
from game_collections.access import find_collection
from game_collections.playing import contents_in_words
from games.lookup import find_game
from games.models import Game
from leaderboards.keys import game_key
from leaderboards.standings import standings
from ratings.store import expected_for_game
from solves import views
from solves.challenges import (
    UnknownChallenge,
    duel_of,
    duel_with_leader,
    find_challenge,
    invite,
    kind_in_words,
    raced_by,
    racers,
    rule_to_tell,
)
from solves.models import Attempt, Challenge, Seen
from solves.pictures import kept_picture, titled_picture


@require_safe
@never_cache
def share(request: HttpRequest, code: str) -> HttpResponse:
    game = find_game(code)
    player = current_player(request)
    attempts = _attempts_at(game, player) if player else []
    if player and player.is_pupil:
        return pupil.game_page(request, game, attempts)
    seen = Seen.objects.filter(player=player, game=game).first() if player else None
    number = page_number(request)
    challenge = _linked_challenge(request, game)
    playing = next((attempt for attempt in reversed(attempts) if attempt.is_open), None)
    # A game that was begun without a ghost can still take one, by the page's button.
    if playing and (challenge is None or raced_by(playing)):
        return redirect(playing)
    over = [attempt for attempt in attempts if not attempt.is_open]
    context = {
        "game": game,
        "kind": kind_in_words(game),
        "rule": rule_to_tell(game),
        "attempts": over,
        "expected_ms": expected_for_game(player, game),
        "playing": playing,
        "seen": seen,
        "knows_answer": bool(over) or (seen and seen.with_answer),
        "can_be_first": playing.ranked if playing else not seen,
        "standings": standings(game_key(game.pk), player, 1 if challenge else number),
        "invitation": invite(request, game, challenge),
        "wrong_token": challenge is None and "c" in request.GET,
    }
    if challenge:
        context |= _race_results(challenge, player, over, number)
    return render(request, "front/share.html", context)


def _attempts_at(game: Game, player: Player) -> list[Attempt]:
    """Each has `raced`: the id of the challenge that it took up, if any."""
    attempts = Attempt.objects.filter(player=player, game=game).annotate(raced=F("race__challenge"))
    return list(attempts.order_by("pk"))


def _linked_challenge(request: HttpRequest, game: Game) -> Challenge | None:
    try:
        return find_challenge(request.GET.get("c", ""), game)
    except UnknownChallenge:
        return None


def _race_results(
    challenge: Challenge, player: Player | None, over: list[Any], number: int
) -> dict[str, Any]:
    page = racers(challenge, number)
    is_sender = challenge.attempt.player == player
    # There is a duel only once the challenge is taken up, since only then does the sender see it.
    race = next((attempt for attempt in over if attempt.raced == challenge.pk), None)
    if is_sender:
        duel = duel_with_leader(challenge, page)
    else:
        duel = duel_of(race, challenge) if race else None
    first_go = next((attempt for attempt in over if not attempt.second_go), None)
    return {
        "challenge": challenge,
        "viewer": player,
        "is_sender": is_sender,
        "racers": page,
        "duel": duel,
        "unentered": None if is_sender or race else first_go,
    }


def picture(request: HttpRequest, code: str) -> HttpResponse:
    return views.picture(request, code, site_name=current_identity().chosen_name)


@require_safe
@cache_control(private=True, max_age=600)
def contest_picture(request: HttpRequest, code: str) -> HttpResponse:
    """It is drawn from the contest's kind and link alone, never from its game."""
    contest = find_contest(code, current_player(request))
    png = kept_picture(
        public_link(request, contest.get_absolute_url()).url,
        contest.level_id,
        "",
        views.asked_language(request),
        unranked=False,
        site_name=current_identity().chosen_name,
        variant=contest.variant,
        contest=True,
    )
    return HttpResponse(png, content_type="image/png")


@require_safe
@cache_control(max_age=600)
def collection_picture(request: HttpRequest, code: str) -> HttpResponse:
    collection = find_collection(code)
    with translation.override(views.asked_language(request)):
        words, contents = collection.words, contents_in_words(collection.games())
    url = public_link(request, collection.get_absolute_url()).url
    captions = [words["author"], contents]
    png = titled_picture(url, words["title"], captions, current_identity().chosen_name)
    return HttpResponse(png, content_type="image/png")

"""The front page: what this player would do next, and one tap to a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from contests.lists import current_entrant
from front.daily_leaders import daily_leaders
from front.level_buttons import level_buttons, open_attempts
from front.next_game import today_of
from front.sketches import sample_sketch, sketch_of_attempt, sketch_of_day
from games.models import Variant
from games.views.classic import classic_script
from ratings.models import Rating
from solves.play.clock import report_times

OPEN_GAMES_SHOWN = 12


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    attempts = open_attempts(player)
    today = today_of(player, timezone.localdate())
    shown = report_times(attempts[:OPEN_GAMES_SHOWN])
    entrant = current_entrant(player) if player else None
    if entrant:
        lead = "contest"
        sketch = sketch_of_attempt(entrant.attempt) if entrant.attempt else sample_sketch()
        shown = [attempt for attempt in shown if attempt.pk != entrant.attempt_id]
    elif shown:
        lead, sketch = "resume", sketch_of_attempt(shown[0])
    elif today.has_solved:
        lead, sketch = "daily", sketch_of_day(today.day)
    else:
        lead, sketch = "first", sample_sketch()
    context = {
        "lead": lead,
        "sketch": sketch,
        "levels": level_buttons(player, attempts, Variant.CLASSIC),
        "times_are_personal": player is not None
        and Rating.objects.filter(player=player, solves__gt=0).exists(),
        "entrant": entrant,
        "contest_state": entrant and entrant.contest.state(timezone.now()),
        "attempts": shown,
        "other_attempts": shown[1:] if lead == "resume" else shown,
        "player": player,
        "today": today,
        "others": daily_leaders(today.day, player),
    }
    return render(request, "front/home.html", context)


@require_safe
def classic(request: HttpRequest) -> HttpResponse:
    return classic_script(request) if request.META.get("QUERY_STRING") else home(request)

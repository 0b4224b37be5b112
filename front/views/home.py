"""The front page and a variant's page: what this player would do next, and one tap to a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from contests.history import current_entrant
from front.grid_svg import sample_sketch, sketch_of_attempt, sketch_of_day
from front.home import daily_leaders, level_buttons, open_attempts, today_of
from front.views import pupil
from game_collections.models import Collection
from games.models import Variant
from games.variants import RULES, find_variant
from games.views import classic_script
from ratings.models import Rating
from solves.play.clock import report_times

OPEN_GAMES_SHOWN = 12
FEATURED = Collection.objects.featured().values("code", "title", "author")[:3]


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    if player and player.is_pupil:
        return pupil.home(request, player)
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
        "today": today,
        "others": daily_leaders(today.day, player),
        "featured": FEATURED.all(),
    }
    return render(request, "front/home.html", context)


@require_safe
def classic(request: HttpRequest) -> HttpResponse:
    return classic_script(request) if request.META.get("QUERY_STRING") else home(request)


@require_safe
@never_cache
def variant_page(request: HttpRequest, variant: str) -> HttpResponse:
    chosen = find_variant(variant)
    if chosen == Variant.CLASSIC:
        return redirect("home")
    player = current_player(request)
    context = {
        "variant": chosen,
        "title": _("%(variant)s Sudoku") % {"variant": chosen.label},
        "rule": RULES[chosen],
        "levels": level_buttons(player, open_attempts(player), chosen),
    }
    return render(request, "front/variants/page.html", context)

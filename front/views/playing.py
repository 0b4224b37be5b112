"""Starting a game from a page, and the board."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.players import current_player
from core.once import repeatable
from games.models import Variant
from games.variants import RULES, levels_of
from services.start import deal_attempt, start_attempt
from solves.challenges import raced_by
from solves.models import Attempt
from solves.play.access import own_attempt
from solves.play.start import discard_untouched, practised_technique
from solves.replay import fill_counts
from solves.state import describe


# A second start resumes the first, but each practice game is a new one.
@repeatable(unless_field="practice")
@require_POST
def start(request: HttpRequest) -> HttpResponse:
    attempt, _ = start_attempt(request, request.POST.dict())
    # A repeat of a practice start is recognised only by its redirect.
    return redirect(attempt) if "practice" in request.POST else _lead_to(request, attempt)


@require_POST
def start_another(request: HttpRequest) -> HttpResponse:
    """Deals a new game, and leaves any open one of its level to be resumed later."""
    attempt, _ = deal_attempt(request, request.POST.dict(), resume=False)
    with suppress(ValueError):
        if (left_id := int(request.POST.get("leaving", ""))) != attempt.pk:
            discard_untouched(attempt.player, left_id)
    return redirect(attempt)


def _lead_to(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    """The service worker asks for the board itself, which spares a trip over the network."""
    if request.headers.get("Sudoku-Page") != "inline" or not attempt.is_open:
        return redirect(attempt)
    response = _board(request, attempt)
    response["Content-Location"] = attempt.get_absolute_url()
    add_never_cache_headers(response)
    return response


@require_safe
@never_cache
@ensure_csrf_cookie
def play(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = own_attempt(current_player(request), pk)
    if not attempt.is_open:
        return redirect(attempt)
    return _board(request, attempt)


def _board(request: HttpRequest, attempt: Attempt) -> HttpResponse:
    state = describe(attempt)
    context: dict[str, object] = {
        "attempt": attempt,
        "state": state,
        "contest": bool(state.get("contest")),
        "levels": [(level.value, level.label) for level in levels_of(attempt.variant)],
        "for_variants": attempt.variant != Variant.CLASSIC,
        "rules": RULES,
        "practised": practised_technique(attempt),
    }
    if challenge := raced_by(attempt):
        context |= {"ghost": challenge.attempt, "ghost_counts": fill_counts(challenge.attempt)}
    return render(request, "solves/play.html", context)

"""The finish screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.links import public_link
from games.drawing import grid_rows
from solves.play.access import own_attempt
from sudokusite.summary import summary_of


@require_safe
@never_cache
def result(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = own_attempt(current_player(request), pk)
    if attempt.is_open:
        return redirect(attempt)
    context = {
        "attempt": attempt,
        "summary": summary_of(attempt),
        "link": public_link(request, attempt.game.get_absolute_url()),
        "answer": grid_rows(attempt.game.puzzle, attempt.game.answer),
    }
    return render(request, "site/result.html", context)

"""The finish screen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from games.drawing import grid_rows
from progress.summary import summary_of
from ratings.models import Verdict
from ratings.votes import verdict_on
from solves.challenges.invitation import invite
from solves.challenges.racing import challenge_of, raced_by
from solves.challenges.results import duel_of, duel_with_leader, racers
from solves.models import Attempt, Status
from solves.play.access import own_attempt


@require_safe
@never_cache
def result(request: HttpRequest, pk: int) -> HttpResponse:
    attempt = own_attempt(current_player(request), pk)
    if attempt.is_open:
        return redirect(attempt)
    context = {
        "attempt": attempt,
        "summary": summary_of(attempt),
        "verdicts": Verdict.choices,
        "verdict": verdict_on(attempt),
    }
    if attempt.status != Status.SOLVED:
        context["answer"] = grid_rows(attempt.game.puzzle, attempt.game.answer)
    return render(request, "front/result.html", context | _challenges(request, attempt))


def _challenges(request: HttpRequest, attempt: Attempt) -> dict[str, object]:
    """The challenge that this attempt took up, and the one that it sets."""
    taken = raced_by(attempt)
    own = challenge_of(attempt) if attempt.status == Status.SOLVED else None
    duel = duel_of(attempt, taken) if taken else None
    context: dict[str, object] = {
        "viewer": attempt.player,
        "taken": taken,
        "duel": duel,
        "challenge": own,
        "invitation": invite(request, attempt.game, own),
    }
    if own:
        page = racers(own)
        leader_duel = duel_with_leader(own, page)
        # Two friends who took up each other's challenges have one duel, which is shown once.
        context |= {"racers": page, "leader_duel": None if leader_duel == duel else leader_duel}
    return context

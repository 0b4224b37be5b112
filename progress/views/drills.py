"""A technique's drills: the board during a round, and before and after it a way to start one."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods

from accounts.players import current_player
from core.once import repeatable
from games.learn.lessons import LESSONS
from games.lookup import find_technique
from progress.drills.rounds import latest_round, start_round
from progress.drills.standing import standings, what_next
from progress.models import DRILLS_A_ROUND, DrillOutcome, DrillRound

# Whoever comes later than this has come for a new round, and not for the last one's summary.
SUMMARY_LIFE = timedelta(minutes=30)


# A second start resumes the first.
@repeatable()
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@ensure_csrf_cookie
def drill(request: HttpRequest, name: str) -> HttpResponse:
    if request.method == "POST":
        start_round(request, name)
        return redirect("drill", name)
    context: dict[str, object] = {"technique": name, "lesson": LESSONS[find_technique(name)]}
    player = current_player(request)
    latest = latest_round(player, name) if player else None
    if latest and latest.finished_at is None:
        context |= {"round": latest, "numbers": range(1, DRILLS_A_ROUND + 1)}
        return render(request, "learn/drill.html", context)
    known = standings(player)
    context["standing"] = known[name]
    if latest and latest.finished_at and timezone.now() - latest.finished_at < SUMMARY_LIFE:
        context |= _summary(latest) | {"advice": what_next(player, known)}
    return render(request, "learn/drill_start.html", context)


def _summary(finished: DrillRound) -> dict[str, object]:
    drills = list(finished.drills.exclude(outcome="").order_by("number"))
    return {"drills": drills, "right": sum(one.outcome == DrillOutcome.RIGHT for one in drills)}

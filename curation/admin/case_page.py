"""The page on which a curator decides about one solve."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext

from curation.cases import case_of
from curation.queue import next_case, waiting_solves
from curation.stale import Shown
from curation.verdicts import DECIDED
from solves.models import Attempt
from solves.views.replays import playback_context

# The page's form has this field, so that a decision can tell it from the list.
FROM_CASE = "from_case"


def case_url(solve_id: int) -> str:
    return reverse("admin:solves_attempt_change", args=[solve_id])


def show_case(request: HttpRequest, solve: Attempt, *, with_replay: bool = False) -> HttpResponse:
    """The replay shows the answer, so its caller marks the game as seen first."""
    case, following = case_of(solve), next_case(solve.pk)
    context: dict[str, Any] = {
        **admin.site.each_context(request),
        "title": gettext("The solve by %(player)s") % {"player": solve.player},
        "opts": Attempt._meta,
        "case": case,
        "solve": solve,
        "player": solve.player,
        "is_decided": solve.review in DECIDED,
        "shown": Shown.of([solve]).token,
        "page_url": case_url(solve.pk),
        "next_url": case_url(following) if following else "",
        "waiting": waiting_solves().count(),
    }
    if with_replay:
        context |= playback_context(solve, leaps=case.evidence.leaps)
    return TemplateResponse(request, "curation/solve.html", context)

"""The page on which a curator decides about one solve, and where each decision leads."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext

from core.stale_forms import Snapshot
from curation.admin.game_bulk import curator_of
from curation.admin.report_lists import reports_of
from curation.cases import case_of
from curation.curators import DECIDE_SOLVES, MODERATE, Recusal
from curation.models import Report
from curation.queue import next_case, waiting_solves
from curation.verdicts import DECIDED
from solves.models import Attempt, Seen
from solves.views.replays import playback_context

# The page's form has this field, so that a decision can tell it from the list.
FROM_CASE = "from_case"


def case_url(solve_id: int) -> str:
    return reverse("admin:solves_attempt_change", args=[solve_id])


def same_case_url(request: HttpRequest, solve_id: int, *, replay: bool = False) -> str:
    """Keeps in the address that the curator came from Reports."""
    query = {"from": "reports"} if _is_from_reports(request) else {}
    return reverse(
        "admin:solves_attempt_change",
        args=[solve_id],
        query=query | ({"replay": "yes"} if replay else {}),
        fragment="order" if replay else None,
    )


def url_after_case(request: HttpRequest, solve_id: int) -> str:
    """Back to the work that the case is part of. Ask before the decision, which ends that part."""
    is_waiting = waiting_solves().filter(pk=solve_id).exists()
    is_reported = Report.objects.waiting().filter(solve=solve_id).exists()
    only_reported = is_reported and not is_waiting and request.user.has_perm(MODERATE)
    if _is_from_reports(request) or only_reported:
        return reverse("admin:curation_report_changelist")
    if not is_waiting and Attempt.objects.solved().filter(pk=solve_id).exists():
        return case_url(solve_id)
    following = next_case(solve_id)
    return case_url(following) if following else reverse("admin:solves_attempt_changelist")


def show_case(request: HttpRequest, solve: Attempt) -> HttpResponse:
    case, following, curator = case_of(solve), next_case(solve.pk), curator_of(request)
    may_read_reports = curator.has_perm(MODERATE) and solve not in Recusal(curator, MODERATE)
    context: dict[str, Any] = {
        **admin.site.each_context(request),
        "title": gettext("The solve by %(player)s") % {"player": solve.player},
        "opts": Attempt._meta,
        "case": case,
        "solve": solve,
        "player": solve.player,
        "reports": reports_of(solve) if may_read_reports else [],
        "from_reports": _is_from_reports(request),
        "is_decided": solve.review in DECIDED,
        "is_recused": solve in Recusal(curator, DECIDE_SOLVES),
        "shown": Snapshot.of([solve]).token,
        "next_url": case_url(following) if following else "",
        "waiting": waiting_solves().count(),
    }
    # The replay shows the answer, so the address alone is not enough: its button marks the game.
    seen = Seen.objects.filter(player__user=curator, game=solve.game_id, with_answer=True)
    may_replay = curator.has_perm(DECIDE_SOLVES) and not solve.game.in_contest
    if "replay" in request.GET and may_replay and seen.exists():
        context |= playback_context(solve, leaps=case.evidence.leaps)
    return TemplateResponse(request, "curation/solve.html", context)


def _is_from_reports(request: HttpRequest) -> bool:
    return request.GET.get("from") == "reports" and request.user.has_perm(MODERATE)

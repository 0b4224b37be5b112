"""The page on which a player reports something that they saw."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.players import current_player
from clubs.access import require_account
from core.refusals import Invalid, Refusal, TooManyRequests
from curation.models import MAX_COMPLAINT_LENGTH, Report
from curation.reports import REPORTS, file_report, find_place, read_ticket

KINDS_IN_ORDER = [Report.Kind(kind) for kind in ("collection", "club", "name", "nickname", "time")]


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def report(request: HttpRequest) -> HttpResponse:
    viewer = require_account(current_player(request))
    place = find_place(request, viewer)
    refusal: Refusal | None = None
    if request.method == "POST":
        try:
            target = read_ticket(viewer, request.POST.get("ticket", ""))
            file_report(viewer, target, request.POST.get("text", ""))
        except (Invalid, TooManyRequests) as error:
            refusal = error
        else:
            messages.success(request, _("Thank you. An admin will look at it."))
            return redirect(place.url)
    groups = [
        (kind.label, [(one, one.ticket(viewer)) for one in place.targets if one.kind == kind])
        for kind in KINDS_IN_ORDER
    ]
    context = {
        "place": place,
        "groups": groups,
        "error": refusal.reason if isinstance(refusal, Invalid) else refusal,
        "most_characters": MAX_COMPLAINT_LENGTH,
        "most_reports": REPORTS.most,
    }
    status = refusal.status if refusal else 200
    return render(request, "reports/report.html", context, status=status)

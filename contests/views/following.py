"""A contest's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from contests.models import Contest


@require_safe
def contest(request: HttpRequest, code: str) -> HttpResponse:
    found = get_object_or_404(Contest, code=code, members_only=False)
    return render(request, "contests/contest.html", {"contest": found})

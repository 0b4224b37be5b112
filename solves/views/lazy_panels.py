"""The panels of the play page that a first move does not need."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def lazy_panels(request: HttpRequest) -> HttpResponse:
    return render(request, "solves/play/lazy_panels.html")

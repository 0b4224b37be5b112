"""The page of dailies."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import WEEKDAYS_ABBR
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.players import current_player
from core.dates import read_date
from solves.calendar import dailies_of


@require_safe
@never_cache
def daily(request: HttpRequest) -> HttpResponse:
    dailies = dailies_of(current_player(request), read_date(request.GET.get("date")))
    context = {"dailies": dailies, "weekdays": WEEKDAYS_ABBR.values()}
    return render(request, "solves/daily.html", context)

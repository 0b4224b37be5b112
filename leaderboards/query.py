"""Reads which leaderboard a request asks for."""

from datetime import date

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from core.dates import read_date
from core.refusals import Invalid
from games.dailies import require_playable
from games.models import Daily
from leaderboards.keys import Period, daily_key


def period_of(request: HttpRequest) -> Period:
    name = request.GET.get("period") or Period.ALL
    if name not in Period.values:
        raise Invalid("period", _("Must be one of: %(names)s."), names=", ".join(Period.values))
    return Period(name)


def day_of(request: HttpRequest) -> date:
    day = read_date(request.GET.get("date"))
    if day > timezone.localdate():
        raise Invalid("date", _("Must not be in the future."))
    return day


def key_of_daily(level: str, day: date) -> str:
    """A daily that nobody has started has no game yet, and so an empty leaderboard."""
    require_playable(day)
    games = Daily.objects.filter(date=day, level=level).values_list("game", flat=True)
    return daily_key(games.first() or 0)

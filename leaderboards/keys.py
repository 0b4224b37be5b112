"""Names each leaderboard, says which ones a solve is on, and reads which one a request asks for."""

from calendar import monthrange
from datetime import date, timedelta

from django.db import models
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.parsing import read_date
from core.refusals import Invalid
from games.dailies import require_playable
from games.models import Daily, Variant
from solves.models import Attempt, Source


class Period(models.TextChoices):
    DAY = "day", _("Day")
    WEEK = "week", _("Week")
    MONTH = "month", _("Month")
    ALL = "all", _("All time")

    def start(self, day: date) -> date:
        """The first day of the period that holds `day`. Weeks begin on Monday."""
        match self:
            case Period.DAY:
                return day
            case Period.WEEK:
                return day - timedelta(days=day.weekday())
            case Period.MONTH:
                return day.replace(day=1)
        return date.min

    def end(self, day: date) -> date:
        match self:
            case Period.DAY:
                return day
            case Period.WEEK:
                return day + timedelta(days=6 - day.weekday())
            case Period.MONTH:
                return day.replace(day=monthrange(day.year, day.month)[1])
        return date.max


def game_key(game_id: int) -> str:
    return f"game:{game_id}"


def daily_key(game_id: int) -> str:
    return f"daily:{game_id}"


def level_key(level: str, period: Period, day: date, variant: str) -> str:
    """Classic's have no prefix. The longest of the others fills all 32 characters of a key."""
    kind = level if variant == Variant.CLASSIC else f"{variant}:{level}"
    return f"{kind}:all" if period == Period.ALL else f"{kind}:{period}:{period.start(day)}"


def is_on_level_leaderboards(solve: Attempt) -> bool:
    """Not a game from a link, whose sender knows the answer, nor one that changed its level."""
    fresh = solve.source == Source.DEALT or solve.daily_date == solve.day
    return fresh and solve.level_id == solve.game.level_id


def keys_of(solve: Attempt) -> list[str]:
    keys = [game_key(solve.game_id)]
    if solve.daily_date == solve.day:
        keys.append(daily_key(solve.game_id))
    if is_on_level_leaderboards(solve):
        keys += [level_key(solve.level_id, period, solve.day, solve.variant) for period in Period]
    return keys


def period_of(request: HttpRequest) -> Period:
    name = request.GET.get("period") or Period.ALL
    if name not in Period.values:
        raise Invalid(
            "period", gettext("Must be one of: %(names)s."), names=", ".join(Period.values)
        )
    return Period(name)


def day_of(request: HttpRequest) -> date:
    day = read_date(request.GET.get("date"))
    if day > timezone.localdate():
        raise Invalid("date", gettext("Must not be in the future."))
    return day


def key_of_daily(level: str, day: date) -> str:
    """A daily that nobody has started has no game yet, and so an empty leaderboard."""
    require_playable(day)
    games = Daily.objects.filter(date=day, level=level).values_list("game", flat=True)
    return daily_key(games.first() or 0)

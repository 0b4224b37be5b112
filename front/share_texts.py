"""Short texts about a solve, to paste into a chat. They hold no digit of the game."""

from dataclasses import dataclass

from django.http import HttpRequest
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from core.links import Link, public_link
from front.daily_result import DailyResult
from solves.challenges.invitation import kind_in_words
from solves.models import Attempt
from solves.pace import pace_row
from solves.templatetags.clock import clock


@dataclass(frozen=True)
class ShareText:
    text: str
    link: Link
    has_pace: bool

    @property
    def whole(self) -> str:
        return f"{self.text}\n{self.link.url}"


def daily_text(request: HttpRequest, solve: Attempt, daily: DailyResult) -> ShareText:
    """Its words and its link name the date, so that both stay true after midnight."""
    pace = pace_row(solve)
    lines = [
        _("Daily Sudoku, %(date)s") % {"date": date_format(daily.date)},
        _time_line(solve, str(daily.level.label)),
        pace,
    ]
    if daily.streak:
        days = daily.streak.after
        streak = ngettext("%(days)d day in a row", "%(days)d days in a row", days)
        lines.append("🔥 " + streak % {"days": days})
    link = public_link(request, f"{reverse('daily')}?date={daily.date}")
    return ShareText("\n".join(filter(None, lines)), link, bool(pace))


def offline_text(request: HttpRequest, solve: Attempt) -> ShareText:
    kind = _("%(level)s Sudoku") % {"level": kind_in_words(solve.game)}
    pace, link = pace_row(solve), public_link(request, reverse("home"))
    return ShareText(f"{_time_line(solve, kind)}\n{pace}".strip(), link, bool(pace))


def _time_line(solve: Attempt, kind: str) -> str:
    line = f"{kind} · {clock(solve.clock_ms)}"
    return line if solve.ranked else f"{line} · {_('Unranked')}"

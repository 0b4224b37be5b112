"""Reads which level leaderboard a request asks for."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from core.refusals import Invalid
from leaderboards.keys import Period


def period_of(request: HttpRequest) -> Period:
    name = request.GET.get("period") or Period.ALL
    if name not in Period.values:
        raise Invalid("period", _("Must be one of: %(names)s."), names=", ".join(Period.values))
    return Period(name)

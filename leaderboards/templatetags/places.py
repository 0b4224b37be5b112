from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from leaderboards.standings import Place

register = template.Library()


@register.simple_tag
def place_row(place: Place, me: Place | None, replays: object, language: str) -> SafeString:
    return _row(place, place == me, bool(replays), language)


@lru_cache(maxsize=1024)
def _row(place: Place, mine: bool, replays: bool, _language: str) -> SafeString:
    """Rows are most of the page's cost. The key holds all that one shows, so none goes stale."""
    context = {"place": place, "mine": mine, "replays": replays}
    return render_to_string("leaderboards/row.html", context)

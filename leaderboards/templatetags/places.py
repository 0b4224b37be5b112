"""A leaderboard's rows. They are made here, since a template for each is most of a page's cost."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from leaderboards.standings import Place
from solves.templatetags.clock import clock

register = template.Library()


@register.simple_tag
def place_row(place: Place, me: Place | None, replays: object, language: str) -> SafeString:
    return _row(place, place == me, bool(replays), language)


@register.simple_tag
def rank_badge(rank: int, listed: object) -> SafeString:
    if listed:
        return format_html('<span class="rank rank-{0}">{0}</span>', rank)
    unlisted = '<span class="rank muted" role="img" aria-label="{}">–</span>'
    return format_html(unlisted, _("Not listed"))


@register.simple_tag
def player_name(username: str | None, active: object, private: object, mine: object) -> SafeString:
    """A link to the profile, if the viewer may open it. A guest is only shown to themselves."""
    if not username:
        return format_html("<span>{}</span>", _("You"))
    if not active or (private and not mine):
        return format_html("<bdi>{}</bdi>", username)
    profile = reverse("profile", args=[username])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', profile, username)


@lru_cache(maxsize=1024)
def _row(place: Place, mine: bool, replays: bool, _language: str) -> SafeString:
    """The key holds all that a row shows, so none goes stale."""
    time = clock(place.elapsed_ms)
    if replays and (mine or not place.private):
        replay = reverse("replay", args=[place.solve_id])
        time = format_html('<a href="{}" title="{}">{}</a>', replay, _("Replay"), time)
    return format_html(
        '<tr{}><td>{}</td><td class="name">{}</td><td class="number time">{}</td></tr>',
        SafeString(' class="mine" aria-current="true"' if mine else ""),
        rank_badge(place.rank, place.listed),
        player_name(place.username, place.active, place.private, mine),
        time,
    )

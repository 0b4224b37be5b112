"""A leaderboard's rows. They are made here, since a template for each is most of a page's cost."""

from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from leaderboards.standings import Place
from solves.templatetags.attempts import clock
from solves.visibility import Appearance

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
def player_name(who: Appearance) -> SafeString:
    """A link to the profile, if the viewer may open it. A guest is only shown to themselves."""
    if who.name is None:
        return format_html("<span>{}</span>", _("You"))
    if not who.has_profile:
        return format_html("<bdi>{}</bdi>", who.name)
    # A search engine that followed it could list the address, which holds the name.
    profile = reverse("profile", args=[who.name])
    return format_html('<a href="{}" rel="nofollow"><bdi>{}</bdi></a>', profile, who.name)


@lru_cache(maxsize=1024)
def _row(place: Place, mine: bool, replays: bool, _language: str) -> SafeString:
    """The key holds all that a row shows, so none goes stale."""
    time = clock(place.elapsed_ms)
    if replays and place.who.has_replays:
        replay = reverse("replay", args=[place.solve_id])
        time = format_html('<a href="{}" title="{}">{}</a>', replay, _("Replay"), time)
    return format_html(
        '<tr{}><td>{}</td><td class="name">{}</td><td class="number time">{}</td></tr>',
        SafeString(' class="mine" aria-current="true"' if mine else ""),
        rank_badge(place.rank, place.listed),
        player_name(place.who),
        time,
    )

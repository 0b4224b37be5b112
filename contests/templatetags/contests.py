"""Tags for a contest's page, and for the pages of a club or an attempt that mention one."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.players import current_player
from contests.history import contests_of, current_entrant
from contests.models import Entrant, State
from contests.polling import snapshot_of
from solves.models import Attempt, Source
from solves.visibility import may_see_names

register = template.Library()

register.simple_tag(contests_of)

register.simple_tag(current_entrant)


@register.simple_tag(takes_context=True)
def when(context: template.Context, condition: str) -> SafeString:
    """Attributes that hide an element unless each fact holds. A "!" before one means "not".

    `js/contest/facts.js` reads the same condition, so that news needs no new page.
    """
    facts = context["facts"]
    holds = all((word.lstrip("!") in facts) != word.startswith("!") for word in condition.split())
    return format_html('data-when="{}"{}', condition, "" if holds else " hidden")


@register.simple_tag
def contest_place(attempt: Attempt) -> str:
    """While the contest is on, only a solver's place is known."""
    entrant = _entrant_of(attempt)
    if entrant is None:
        return ""
    snapshot = snapshot_of(entrant.contest)
    for line in snapshot.lines:
        if line["id"] == entrant.pk and (snapshot.state == State.OVER or line["time"]):
            words = _("#{place} of {players}")
            return words.format(place=line["place"], players=len(snapshot.lines))
    return ""


@register.simple_tag(takes_context=True)
def contest_nickname(context: template.Context, attempt: Attempt) -> str:
    """A replay also opens for those who came by the game's link, and never had the contest's."""
    entrant, viewer = _entrant_of(attempt), current_player(context["request"])
    if entrant is None:
        return ""
    has_link = entrant.contest.entrants.filter(player=viewer).exists
    return entrant.nickname if may_see_names(viewer) or (viewer and has_link()) else ""


def _entrant_of(attempt: Attempt) -> Entrant | None:
    if attempt.source != Source.CONTEST:
        return None
    return Entrant.objects.filter(attempt=attempt).select_related("contest").first()

"""`solves.visibility` for templates. The viewer is whoever asked for the page."""

from django import template

from accounts.models import Player
from accounts.players import current_player
from solves import visibility
from solves.models import Attempt

register = template.Library()


@register.simple_tag(takes_context=True)
def appearance(
    context: template.Context, player: Player, *, by_link: bool = False
) -> visibility.Appearance:
    return visibility.appearance_of(player, current_player(context["request"]), by_link=by_link)


@register.simple_tag(takes_context=True)
def unranked_message(context: template.Context, attempt: Attempt) -> str:
    return visibility.details_of(attempt, current_player(context["request"])).unranked_message


@register.simple_tag(takes_context=True)
def may_see_names(context: template.Context) -> bool:
    return visibility.may_see_names(current_player(context["request"]))

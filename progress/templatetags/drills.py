"""A player's drills on the Learn pages, whose views lie below this app and cannot import it."""

from django import template
from django.http import HttpRequest

from accounts.models import Player
from accounts.players import current_player
from games.learn.catalogue import Topic
from progress.skills import Advice, Standing, standings, what_next

register = template.Library()


@register.simple_tag
def drill_standings(request: HttpRequest) -> dict[str, Standing]:
    return standings(current_player(request))


@register.filter
def standing_at(known: dict[str, Standing], topic: Topic) -> Standing:
    return known[topic.technique]


@register.simple_tag
def practise_next(player: Player) -> Advice:
    return what_next(player, standings(player))

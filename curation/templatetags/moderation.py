"""What moderation's templates ask about a player, a club or a report."""

from django import template

from curation import moderation

register = template.Library()
register.filter("mark", moderation.mark_of)
register.filter("why_protected", moderation.why_protected)

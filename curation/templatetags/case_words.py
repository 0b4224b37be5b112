"""Puts a solve's state and the history into the curator's language."""

from django import template
from django.utils.translation import gettext

from curation.sentences import entry_name, entry_text, player_word
from solves.models import Attempt, Review

register = template.Library()
register.filter(entry_name)
register.filter(entry_text)
register.filter(player_word)


@register.filter
def review_label(solve: Attempt) -> str:
    labels: dict[str, str] = {
        Review.NONE: gettext("Not held"),
        Review.HELD: gettext("Held"),
        Review.APPROVED: gettext("Approved"),
        Review.REJECTED: gettext("Rejected"),
    }
    return labels[solve.review]

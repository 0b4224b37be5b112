"""Puts a solve's state and the history into the curator's language."""

from django import template
from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext

from solves.models import Attempt, Review

register = template.Library()


@register.filter
def review_label(solve: Attempt) -> str:
    labels: dict[str, str] = {
        Review.NONE: gettext("Not held"),
        Review.HELD: gettext("Held"),
        Review.APPROVED: gettext("Approved"),
        Review.REJECTED: gettext("Rejected"),
    }
    return labels[solve.review]


@register.filter
def entry_text(entry: LogEntry) -> str:
    return gettext(entry.get_change_message())

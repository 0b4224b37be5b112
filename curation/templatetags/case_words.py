"""Puts a solve's state and the history into the curator's language."""

import re

from django import template
from django.contrib.admin.models import LogEntry
from django.utils.translation import gettext

from accounts.stand_in import STAND_IN_NAME
from core.sentences import translated
from games.models import VariantLevel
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


@register.filter
def player_word(player: object) -> str:
    """A stored name that is the site's word for a guest or a deleted account is translated."""
    name = str(player)
    return translated(name) if name == STAND_IN_NAME or re.fullmatch(r"guest \d+", name) else name


@register.filter
def entry_name(entry: LogEntry) -> str:
    kind = entry.content_type.model if entry.content_type else ""
    if kind == "variantlevel":
        variant, _, level = str(entry.object_id).partition("-")
        return str(VariantLevel(variant=variant, level_id=level))
    return translated(entry.object_repr) if kind == "daily" else player_word(entry.object_repr)

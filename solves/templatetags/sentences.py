"""A filter for sentences that a template puts one after another. No template needs to load it."""

import re

from django import template

register = template.Library()

# A `bdi` holds a name, which keeps its spaces.
SPACE_AFTER_STOP = re.compile(r"([。！？：](?:</\w+>)*)\s+(?![^<]*</bdi>)")


@register.filter(is_safe=True)
def join_sentences(html: str) -> str:
    """A Chinese full stop carries its own space, so the template's own must go."""
    return SPACE_AFTER_STOP.sub(r"\1", html)

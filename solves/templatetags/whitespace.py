"""Filters that take out a template's own white space. No template needs to load them."""

import re

from django import template

register = template.Library()

# A `bdi` holds a name, which keeps its spaces.
SPACE_AFTER_STOP = re.compile(r"([。！？：](?:</\w+>)*)\s+(?![^<]*</bdi>)")


@register.filter(is_safe=True)
def join_sentences(html: str) -> str:
    """A Chinese full stop carries its own space, so the template's own must go."""
    return SPACE_AFTER_STOP.sub(r"\1", html)


@register.filter(is_safe=True)
def unindent(html: str) -> str:
    """Without indents and blank lines. A line break stays, so words stay apart."""
    return "\n".join(filter(None, (line.lstrip(" ") for line in html.split("\n"))))

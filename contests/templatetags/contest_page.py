"""A contest's page holds the parts of every state, and shows those that apply."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def when(context: template.Context, condition: str) -> SafeString:
    """Attributes that hide an element unless each fact holds. A "!" before one means "not".

    `js/contest/facts.js` reads the same condition, so that news needs no new page.
    """
    facts = context["facts"]
    holds = all((word.lstrip("!") in facts) != word.startswith("!") for word in condition.split())
    return format_html('data-when="{}"{}', condition, "" if holds else " hidden")

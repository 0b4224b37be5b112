"""Filters that put stored names and sentences into the reader's language."""

from django import template

from games.causes import explain
from games.importing import Outcome
from games.words import level_word, status_word

register = template.Library()
register.filter(level_word)
register.filter(status_word)


@register.filter
def explained(outcome: Outcome) -> str:
    return explain(*outcome.cause)

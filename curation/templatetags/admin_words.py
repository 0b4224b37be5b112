"""Filters that put stored names and sentences into the reader's language."""

from django import template

from core.sentences import translated
from games.words import level_word, status_word

register = template.Library()
register.filter(level_word)
register.filter(status_word)
register.filter(translated)

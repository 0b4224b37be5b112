"""What levels, statuses and dailies are called inside a sentence."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext, pgettext_lazy

_LEVELS = {
    "easy": pgettext_lazy("a level, in a sentence", "easy"),
    "medium": pgettext_lazy("a level, in a sentence", "medium"),
    "hard": pgettext_lazy("a level, in a sentence", "hard"),
    "expert": pgettext_lazy("a level, in a sentence", "expert"),
    "master": pgettext_lazy("a level, in a sentence", "master"),
}
_STATUSES = {
    "published": pgettext_lazy("a status, in a sentence", "published"),
    "unlisted": pgettext_lazy("a status, in a sentence", "unlisted"),
    "reserved": pgettext_lazy("a status, in a sentence", "reserved"),
    "retired": pgettext_lazy("a status, in a sentence", "retired"),
    "offline": pgettext_lazy("a status, in a sentence", "kept for offline play"),
}


def level_word(level: str) -> str:
    return str(_LEVELS.get(level, level))


def status_word(status: str) -> str:
    return str(_STATUSES.get(status, status))


def in_words(values: Mapping[str, Any]) -> dict[str, Any]:
    """A sentence's values, with its levels and its status translated."""
    words = {"level": level_word, "old": level_word, "status": status_word}
    return {name: words[name](value) if name in words else value for name, value in values.items()}


def daily_name(level: str, date: object) -> str:
    return gettext("%(level)s daily of %(date)s") % {"level": level_word(level), "date": date}

"""Shows, in the reader's language, a sentence that was stored or raised in English.

The admin's history and an import's report outlive the request that wrote them, and the engine
knows no gettext. So their sentences stay in English, and are recognised when they are shown.
"""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils import translation
from django.utils.functional import lazy
from django.utils.text import capfirst

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Converter = Callable[[str], object]


class _Names(dict[str, object]):
    """Fills each placeholder with its own name, between two NULs."""

    def __missing__(self, name: str) -> str:
        return f"\0{name}\0"


@dataclass(frozen=True)
class _Sentence:
    text: "StrOrPromise"
    converters: dict[str, Converter]

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        with translation.override(None):
            english = re.escape(self.text % _Names(n=2))
        return re.compile(re.sub("\0(\\w+)\0", r"(?P<\1>.+?)", english))

    def filled(self, found: dict[str, str]) -> str:
        values = {name: self.converters.get(name, str)(value) for name, value in found.items()}
        count = found.get("count", "")
        return self.text % (values | {"n": int(count) if count.isdecimal() else 0})


_known: list[_Sentence] = []


def register(*sentences: "StrOrPromise", **converters: Converter) -> None:
    """Takes lazy translations, and for some of their placeholders a function that translates it.

    The first that fits is used. A plural names its number "n", and shows it as `count`.
    """
    _known.extend(_Sentence(sentence, converters) for sentence in sentences)


def translated(english: str) -> str:
    """A sentence that nobody registered comes back as it is."""
    for sentence in _known:
        if found := sentence.pattern.fullmatch(english):
            return sentence.filled(found.groupdict())
    return english


def counted(sentence: "StrOrPromise", number: int, **values: object) -> str:
    """Fills in an `ngettext_lazy(..., "n")`, whose `count` is the number with its separators."""
    return sentence % {"n": number, "count": f"{number:,}", **values}


def filled_later(sentence: "StrOrPromise", **values: object) -> "StrOrPromise":
    """For a label that is made before any reader's language is known."""
    return cast("StrOrPromise", lazy(lambda: sentence % values, str)())


def change_message(entry: LogEntry) -> str:
    """Django stores a changed field's label with a capital, under which no catalogue has it."""
    model = entry.content_type.model_class() if entry.content_type else None
    if model is None or not entry.change_message.startswith("["):
        return translated(entry.change_message)
    fields = [*model._meta.fields, *model._meta.many_to_many]
    with translation.override(None):
        labels = {str(capfirst(one.verbose_name)): one.verbose_name for one in fields}
    parts = json.loads(entry.change_message)
    for changed in (part["changed"] for part in parts if "changed" in part):
        changed["fields"] = [str(capfirst(labels.get(name, name))) for name in changed["fields"]]
    return LogEntry(change_message=json.dumps(parts)).get_change_message()


class TranslatedHistory(admin.ModelAdmin):  # type: ignore[type-arg]
    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        response = super().history_view(request, object_id, extra_context)
        if isinstance(response, TemplateResponse) and response.context_data:
            for entry in response.context_data["action_list"]:
                entry.change_message = change_message(entry)
                # The stand-in for deleted accounts has a registered name, and no last log-in.
                if not (entry.user.is_active or entry.user.last_login):
                    entry.user.username = translated(entry.user.username)
        return response

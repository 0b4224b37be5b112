"""Fills in translated sentences, and words those that outlive the request that made them.

The admin's history and an import's report store a code and its values, so that each reader gets
them in their own language.
"""

import json
from collections.abc import Callable, Mapping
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


def pack(code: str, values: Mapping[str, object]) -> str:
    return json.dumps({"code": code, "values": values}, default=str)


def unpack(stored: str, word: Callable[[str, dict[str, Any]], str]) -> str:
    """Words what `pack` made. Any other text is a plain sentence, which may have a translation."""
    if not stored.startswith('{"code": '):
        return translation.gettext(stored)
    packed = json.loads(stored)
    return word(packed["code"], packed["values"])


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
        return translation.gettext(entry.change_message)
    fields = [*model._meta.fields, *model._meta.many_to_many]
    with translation.override(None):
        labels = {str(capfirst(one.verbose_name)): one.verbose_name for one in fields}
    parts = json.loads(entry.change_message)
    for changed in (part["changed"] for part in parts if "changed" in part):
        changed["fields"] = [str(capfirst(labels.get(name, name))) for name in changed["fields"]]
    return LogEntry(change_message=json.dumps(parts)).get_change_message()


class TranslatedHistory(admin.ModelAdmin):  # type: ignore[type-arg]
    entry_text = staticmethod(change_message)

    def history_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        response = super().history_view(request, object_id, extra_context)
        if isinstance(response, TemplateResponse) and response.context_data:
            for entry in response.context_data["action_list"]:
                entry.change_message = self.entry_text(entry)
                # The stand-in for deleted accounts has a translated name, and no last log-in.
                if not (entry.user.is_active or entry.user.last_login):
                    entry.user.username = translation.gettext(entry.user.username)
        return response

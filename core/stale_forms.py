"""Refuses an admin's form that would undo a change made since its page was loaded."""

from typing import Any

from django.contrib import messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.utils import unquote
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Model
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.crypto import salted_hmac
from django.utils.text import get_text_list
from django.utils.translation import gettext

from core.sentences import TranslatedHistory, change_message

FIELD = "shown"


def say_nothing_changed(request: HttpRequest, why: str) -> None:
    messages.warning(request, gettext("Nothing was changed: %(why)s") % {"why": why})


def nothing_changed(*sentences: str) -> str:
    """Says so, and then why, in whole sentences."""
    return gettext("Nothing was changed. %(why)s") % {"why": " ".join(sentences)}


def last_in_history(row: Model) -> str:
    """A sentence to append, on who last touched the row in the admin, if anyone did."""
    history = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(row), object_id=str(row.pk)
    )
    entry = history.select_related("user").order_by("pk").last()
    if entry is None:
        return ""
    values = {"user": entry.user, "change": change_message(entry)}
    return " " + gettext("Last in its history, by %(user)s: %(change)s") % values


class FreshFormAdmin(TranslatedHistory):
    """The page carries a mark for each value that it showed, to compare under the row's lock."""

    watched_fields: tuple[str, ...] = ()

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if context["original"]:
            shown = context["adminform"].form.initial
            marks = [_mark(name, shown[name]) for name in self.watched_fields if name in shown]
            context[FIELD] = " ".join(marks)
        return super().render_change_form(request, context, *args, **kwargs)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if not request.POST.get(FIELD):
            return super().change_view(request, object_id, form_url, extra_context)
        with transaction.atomic():
            row = self.get_object(request, unquote(object_id))
            may_change = row and self.has_change_permission(request, row)
            if may_change and (why := self._why_stale(row, request.POST[FIELD].split())):
                say_nothing_changed(request, why)
                return redirect(request.get_full_path())
            return super().change_view(request, object_id, form_url, extra_context)

    def _why_stale(self, row: Any, marks: list[str]) -> str | None:
        locked = self.model.objects.select_for_update(no_key=True).filter(pk=row.pk).first()
        if locked is None:
            return None
        shown = {mark.partition(":")[0] for mark in marks}
        changed = [
            str(self.model._meta.get_field(name).verbose_name).lower()
            for name, value in model_to_dict(locked, self.watched_fields).items()
            if name in shown and _mark(name, value) not in marks
        ]
        if not changed:
            return None
        why = gettext(
            "%(name)s has changed since you loaded the page (%(fields)s). "
            "The page is now up to date, so make your change again."
        )
        fields = get_text_list([*changed], gettext("and"))
        return why % {"name": locked, "fields": fields} + last_in_history(locked)


def _mark(name: str, value: Any) -> str:
    state = sorted(row.pk for row in value) if isinstance(value, list) else value
    return f"{name}:{salted_hmac('core.stale_forms', repr(state)).hexdigest()[:16]}"

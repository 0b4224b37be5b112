"""Notices a change or a decision that was made on a stale page of the admin.

A page's form carries a snapshot of the rows that it showed: of each, the `watched_fields` that its
model's admin names. The write compares that with the database, under the lock that it takes.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import singledispatch
from hashlib import sha256
from typing import Any, Self, cast

from django.contrib import admin, messages
from django.contrib.admin.models import LogEntry
from django.contrib.admin.utils import unquote
from django.contrib.contenttypes.models import ContentType
from django.core import signing
from django.db import transaction
from django.db.models import Field, Model, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from core.sentences import TranslatedHistory

FIELD = "shown"
SALT = "core.stale_forms"
# A longer text is kept as its hash, so that a form does not send it twice.
MAX_TEXT_LENGTH = 100


class StalePage(Refusal):
    status = 409
    code = "stale_page"
    detail = _("Nothing was changed: this page is out of date. Go back, reload it and try again.")


@dataclass(frozen=True)
class Snapshot:
    """What a page showed: by model, by id and by field, the watched values."""

    states: dict[str, dict[str, dict[str, Any]]] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Iterable[Model]) -> Self:
        """Give it the very objects that the page draws, since a later read could differ."""
        states: dict[str, dict[str, dict[str, Any]]] = defaultdict(dict)
        for row in rows:
            states[row._meta.label_lower][str(row.pk)] = watched_state(row)
        return cls(states)

    @classmethod
    def sent_with(cls, request: HttpRequest) -> Self:
        if not (token := request.POST.get(FIELD)):
            return cls()
        try:
            return cls(signing.loads(token, salt=SALT))
        except signing.BadSignature as error:
            raise StalePage from error

    @property
    def token(self) -> str:
        """The value of the form's hidden field."""
        return signing.dumps(self.states, salt=SALT, compress=True)

    def includes(self, row: Model) -> bool:
        return str(row.pk) in self.states.get(row._meta.label_lower, {})

    def changed_fields(self, row: Model) -> list[str]:
        """Reads the row again. Lock it first, so that the answer holds until the write."""
        shown = self.states.get(row._meta.label_lower, {}).get(str(row.pk))
        if not (shown and (stored := type(row)._base_manager.filter(pk=row.pk).first())):
            return []
        return [name for name, now in watched_state(stored).items() if shown.get(name, now) != now]

    def outdated(self, model: type[Model]) -> Q:
        """Matches the shown rows that have changed, for a model that watches only short columns."""
        names, ids_by_state = _admin_of(model).watched_fields, defaultdict(list)
        for pk, state in self.states.get(model._meta.label_lower, {}).items():
            ids_by_state[tuple((name, state[name]) for name in names if name in state)].append(pk)
        condition = Q(pk__in=[])
        for values, ids in ids_by_state.items():
            condition |= Q(pk__in=ids) & ~Q(*values)
        return condition


def _admin_of(model: type[Model]) -> "WatchingAdmin":
    return cast("WatchingAdmin", admin.site.get_model_admin(model))


def _field(row: Model, name: str) -> "Field[Any, Any]":
    return cast("Field[Any, Any]", row._meta.get_field(name))


@singledispatch
def watched_state(row: Model) -> dict[str, Any]:
    """What a decision about the row rests on. A model with no admin registers its own."""
    names = _admin_of(type(row)).watched_fields
    return {name: _as_json(_field(row, name).value_from_object(row)) for name in names}


def _as_json(value: Any) -> Any:
    if isinstance(value, list):
        return sorted(related.pk for related in value)
    if isinstance(value, str) and len(value) > MAX_TEXT_LENGTH:
        return sha256(value.encode()).hexdigest()
    return value.isoformat() if isinstance(value, date) else value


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
    values = {"user": entry.user, "change": _admin_of(type(row)).entry_text(entry)}
    return " " + gettext("Last in its history, by %(user)s: %(change)s") % values


def what_happened(row: Model, name: str, now: str) -> str:
    """Why a page about this row is stale. `now` completes "it is now"."""
    sentence = gettext("%(name)s has changed since you loaded the page, and is now %(now)s.")
    return sentence % {"name": name, "now": now} + last_in_history(row)


class WatchingAdmin(TranslatedHistory):
    watched_fields: tuple[str, ...] = ()


class FreshFormAdmin(WatchingAdmin):
    """Refuses a form that would undo a change made since its page was loaded."""

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        row = self.get_object(request, unquote(object_id))
        # A form that comes back with errors still rests on what its first page showed.
        token = request.POST.get(FIELD) or Snapshot.of([row] if row else []).token
        context = {FIELD: token, **(extra_context or {})}
        if not (row and FIELD in request.POST and self.has_change_permission(request, row)):
            return super().change_view(request, object_id, form_url, context)
        with transaction.atomic():
            self.model.objects.select_for_update(no_key=True).filter(pk=row.pk).first()
            changed = Snapshot.sent_with(request).changed_fields(row)
            if not changed:
                return super().change_view(request, object_id, form_url, context)
        why = gettext(
            "%(name)s has changed since you loaded the page (%(fields)s). "
            "The page is now up to date, so make your change again."
        )
        labels = [str(_field(row, name).verbose_name).lower() for name in changed]
        why %= {"name": row, "fields": get_text_list([*labels], gettext("and"))}
        say_nothing_changed(request, why + last_in_history(row))
        return redirect(request.get_full_path())

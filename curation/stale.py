"""Notices a decision that was made on a stale page.

A page's form carries the state of each row that it showed. The decision tests that state as a
condition in the database, under the lock that its write takes.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from django.core import signing
from django.db.models import Model, Q
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from core.stale_forms import FIELD, last_in_history

# For each model, the fields that a decision about one of its rows rests on.
WATCHED = {
    "games.game": ("level_id", "level_curated", "status"),
    "games.variantlevel": ("tier", "ceiling", "blanks", "min_score", "max_score", "symmetry"),
    "solves.attempt": ("review",),
}


class StalePage(Refusal):
    status = 409
    code = "stale_page"
    detail = _("Nothing was changed: this page is out of date. Go back, reload it and try again.")


@dataclass(frozen=True)
class Shown:
    """What a page showed: by model and then by id, the values of the watched fields."""

    states: dict[str, dict[str, list[Any]]] = field(default_factory=dict)

    @classmethod
    def of(cls, rows: Iterable[Model]) -> Self:
        """Give it the very objects that the page draws, since a second read could differ."""
        states: dict[str, dict[str, list[Any]]] = {}
        for row in rows:
            label = row._meta.label_lower
            values = [getattr(row, name) for name in WATCHED[label]]
            states.setdefault(label, {})[str(row.pk)] = values
        return cls(states)

    @classmethod
    def sent_with(cls, request: HttpRequest) -> Self:
        if not (token := request.POST.get(FIELD)):
            return cls()
        try:
            return cls(signing.loads(token, salt=_salt()))
        except signing.BadSignature as error:
            raise StalePage from error

    @property
    def token(self) -> str:
        """The value of the form's hidden field."""
        return signing.dumps(self.states, salt=_salt(), compress=True)

    def includes(self, row: Model) -> bool:
        return str(row.pk) in self.states.get(row._meta.label_lower, {})

    def outdated(self, model: type[Model]) -> Q:
        """Matches the rows that were shown and are no longer as they were."""
        label = model._meta.label_lower
        ids_by_state = defaultdict(list)
        for pk, values in self.states.get(label, {}).items():
            ids_by_state[tuple(values)].append(pk)
        condition = Q(pk__in=[])
        for state, ids in ids_by_state.items():
            condition |= Q(pk__in=ids) & ~Q(*zip(WATCHED[label], state, strict=True))
        return condition

    def is_outdated(self, row: Model) -> bool:
        """Lock the row first, so that the answer holds until the write."""
        model = type(row)
        return model._base_manager.filter(self.outdated(model), pk=row.pk).exists()


def what_happened(row: Model, name: str, now: str) -> str:
    """Why a page about this row is stale. `now` completes "it is now"."""
    sentence = gettext("%(name)s has changed since you loaded the page, and is now %(now)s.")
    return sentence % {"name": name, "now": now} + last_in_history(row)


def _salt() -> str:
    """A page from a release that watched other fields is out of date as a whole."""
    return f"curation.stale {WATCHED}"

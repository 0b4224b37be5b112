"""Page numbers, for pages and for the API."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext

from core.refusals import Invalid, NotFound

PAGE_SIZE = 25
T = TypeVar("T")


@dataclass(frozen=True)
class Page(Generic[T]):
    items: list[T]
    number: int
    has_next: bool

    @property
    def offset(self) -> int:
        return (self.number - 1) * PAGE_SIZE

    @property
    def next(self) -> int | None:
        return self.number + 1 if self.has_next else None

    @property
    def previous(self) -> int | None:
        return self.number - 1 or None


def page_number(request: HttpRequest) -> int:
    value = request.GET.get("page") or "1"
    if not (value.isdecimal() and len(value) <= 9 and int(value) > 0):
        raise Invalid("page", gettext("Must be a whole number from 1 to 999999999."))
    return int(value)


def take_page(rows: QuerySet[Any, T], number: int) -> Page[T]:
    """Reads one row too many instead of counting, so the cost does not grow with the table."""
    start = (number - 1) * PAGE_SIZE
    items = list(rows[start : start + PAGE_SIZE + 1])
    if not items and number > 1:
        raise NotFound(gettext("Page %(number)d is past the end."), number=number)
    return Page(items[:PAGE_SIZE], number, len(items) > PAGE_SIZE)

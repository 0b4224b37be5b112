"""Long admin work goes on by short repeated POSTs. Between them, the page holds the progress."""

from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

STEP_SECONDS = 1.0
BUSY = _("The database is busy or unavailable.")

Piece = TypeVar("Piece")


def one_step(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """The pieces of work for which one request has time. It always has time for the first."""
    deadline = monotonic() + STEP_SECONDS
    for piece in pieces:
        yield piece
        if monotonic() >= deadline:
            return


def progress_page(
    request: HttpRequest,
    title: str,
    done: int,
    total: int,
    carried: Iterable[tuple[str, object]] = (),
    template: str = "curation/progress.html",
    **more: object,
) -> HttpResponse:
    """Asks for the next step by itself, and sends the `carried` fields with it."""
    context = {"title": title, "done": done, "total": total, "hidden": carried, **more}
    return render(request, template, admin.site.each_context(request) | context)


def carried_number(request: HttpRequest, name: str) -> int:
    text = request.POST.get(name, "")
    return int(text) if text.isdecimal() and len(text) < 19 else 0

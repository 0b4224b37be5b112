"""The admin action that downloads the chosen games."""

from collections.abc import Iterator
from itertools import islice

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player
from accounts.players import require_player
from core.refusals import Refusal
from core.sentences import filled_later
from curation.admin.base import ACTION_FIELDS, admin_page, posted
from games.engine.formats.writers import FORMATS, Format, Record
from games.exporting import check_format, record_batches, secrets_among
from games.models import Game
from solves.play.start import mark_seen

_LINES_A_CHUNK = 500


def _label(name: str, form: Format) -> object:
    if form.has_answers:
        return filled_later(_("%(format)s, with answers and grades"), format=form.label)
    return {"lines": _("One puzzle a line"), "solo": _("Solo game IDs")}.get(name, form.label)


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        choices=[(name, _label(name, form)) for name, form in FORMATS.items()],
        initial="lines",
        widget=forms.RadioSelect,
    )


@admin.action(description=_("Export to a file"), permissions=["view"])
def export_action(
    modeladmin: "admin.ModelAdmin[Game]", request: HttpRequest, queryset: QuerySet[Game]
) -> HttpResponseBase | None:
    games = queryset.filter(pk__in=Game.objects.reachable().values("pk"))
    dailies, in_contests = secrets_among(queryset)
    if not games.exists():
        if in_contests:
            messages.warning(request, _("Nothing to export: a contest’s game is kept secret."))
        if dailies:
            messages.warning(request, _("Nothing to export: future dailies are kept secret."))
        if not (dailies or in_contests):
            messages.warning(request, _("Nothing to export: no game is left in this list."))
        return None
    form = ExportForm(request.POST if "format" in request.POST else None)
    if form.is_valid():
        chosen = FORMATS[form.cleaned_data["format"]]
        try:
            check_format(chosen, games)
        except Refusal as refusal:
            form.add_error("format", str(refusal))
        else:
            return _download(require_player(request), games, chosen)
    counts = {"games": games.count(), "dailies": dailies, "in_contests": in_contests}
    title, hidden = gettext("Export games"), posted(request, *ACTION_FIELDS)
    return admin_page(request, "curation/export.html", title, form=form, hidden=hidden, **counts)


def _download(player: Player, games: QuerySet[Game], form: Format) -> StreamingHttpResponse:
    lines = form.write(_seen_records(player, games, with_answer=form.has_answers))
    name = f"sudoku-{timezone.localdate()}{form.extensions[0]}"
    return StreamingHttpResponse(
        _chunks(lines),
        content_type=f"{form.content_type}; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _seen_records(player: Player, games: QuerySet[Game], *, with_answer: bool) -> Iterator[Record]:
    """Each batch is marked before it leaves, so a broken download cannot leak an unseen game."""
    for batch in record_batches(games):
        mark_seen(player, batch.keys(), with_answer=with_answer)
        yield from batch.values()


def _chunks(lines: Iterator[str]) -> Iterator[str]:
    while chunk := list(islice(lines, _LINES_A_CHUNK)):
        yield "\n".join(chunk) + "\n"

"""Changes the chosen games by short repeated POSTs, after a confirmation where levels change."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import cast

from django import forms
from django.contrib import messages
from django.db import OperationalError
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.sentences import counted
from core.stale_forms import FIELD, Snapshot, nothing_changed, say_nothing_changed, what_happened
from curation.admin.base import (
    ACTION_FIELDS,
    admin_page,
    curator_of,
    posted,
)
from curation.changes import OBSTACLES, Change, solves_affected
from curation.steps import BUSY, carried_number, one_step, progress_page
from games.engine.levels import LEVELS_OF
from games.models import Game, LevelName
from games.words import level_word, status_word

GAMES_A_TRANSACTION = 500
GAMES_A_STEP = 10_000
CHOICE_FIELDS = (*ACTION_FIELDS, "level", "confirmed", FIELD)
REASONS = {
    "stale": _("changed since you loaded the page"),
    "same_level": _("a curator has set that level already"),
    **OBSTACLES,
}
OUTCOMES = ("changed", *REASONS)
_MOVE = ngettext_lazy("Move %(count)s game to a level", "Move %(count)s games to a level", "n")
_CHANGING = ngettext_lazy("Changing %(count)s game", "Changing %(count)s games", "n")
_LEFT_OUT = ngettext_lazy(
    "Left out %(count)s game: %(reason)s.", "Left out %(count)s games: %(reason)s.", "n"
)
_STOPPED = ngettext_lazy(
    "Stopped after %(done)s of %(count)s game. %(cause)s Do it again for the rest.",
    "Stopped after %(done)s of %(count)s games. %(cause)s Do it again for the rest.",
    "n",
)


class LevelChoiceForm(forms.Form):
    level = forms.ChoiceField(label=_("Level"), choices=LevelName.choices)

    def offer_levels_of(self, games: QuerySet[Game]) -> None:
        """Leaves out the levels that none of these games' variants has."""
        variants = games.order_by().values_list("variant", flat=True).distinct()
        if names := {name for variant in variants for name in LEVELS_OF[variant]}:
            field = cast("forms.ChoiceField", self.fields["level"])
            field.choices = [choice for choice in LevelName.choices if choice[0] in names]


def unless(change: Change, **obstacles: Q) -> Change:
    """The change with more obstacles, which it tests under its lock like its own."""
    return replace(change, obstacles=obstacles | change.obstacles)


def why_stale(game: Game) -> str:
    game.refresh_from_db()
    if game.level_curated:
        now = gettext("%(status)s at %(level)s, as a curator set it")
    else:
        now = gettext("%(status)s at %(level)s, as the grader set it")
    now %= {"status": status_word(game.status), "level": level_word(game.level_id)}
    return what_happened(game, gettext("game %(game)s") % {"game": game}, now)


def ask_for_level(request: HttpRequest, games: QuerySet[Game], form: forms.Form) -> HttpResponse:
    hidden = posted(request, *ACTION_FIELDS, FIELD)
    title = counted(_MOVE, games.count())
    return admin_page(
        request,
        "curation/game_form.html",
        title,
        form=form,
        hidden=hidden,
        submit=gettext("Continue"),
    )


def confirm_then_run(
    request: HttpRequest,
    games: QuerySet[Game],
    change: Change,
    question: Callable[[int], str],
) -> HttpResponse:
    if "confirmed" in request.POST:
        return run(request, games, change)
    change = _unless_stale(request, change)
    allowed = change.allowed(games).count()
    if not allowed:
        return _report(request, games, change, Counter(change.refused(games)))
    leaving, returning = solves_affected(change, games)
    return admin_page(
        request,
        "curation/game_move.html",
        question(allowed),
        leaving=leaving,
        returning=returning,
        refusals=_refusals(change.refused(games)),
        hidden=[*posted(request, *CHOICE_FIELDS), ("confirmed", "yes")],
        submit=gettext("Yes, go ahead"),
    )


def run(request: HttpRequest, games: QuerySet[Game], change: Change) -> HttpResponse:
    """The page carries the cursor and the tally, so that no request is long."""
    change = _unless_stale(request, change)
    tally = Counter({name: carried_number(request, name) for name in OUTCOMES})
    total, after = (
        carried_number(request, "total") or games.count(),
        carried_number(request, "after"),
    )
    waiting = games.order_by("pk").filter(pk__gt=after).values_list("pk", "played")
    rows = list(waiting[:GAMES_A_STEP])
    for ids in one_step(_batches(rows, moving=change.target is not None)):
        try:
            tally.update(change.make(curator_of(request), ids))
        except OperationalError:
            messages.error(request, counted(_STOPPED, total, done=f"{tally.total():,}", cause=BUSY))
            return _report(request, games, change, tally)
        after = ids[-1]
    if len(rows) == GAMES_A_STEP or (rows and after < rows[-1][0]):
        carried = [
            *posted(request, *CHOICE_FIELDS),
            *tally.items(),
            ("total", total),
            ("after", after),
        ]
        return progress_page(request, counted(_CHANGING, total), tally.total(), total, carried)
    return _report(request, games, change, tally)


def _unless_stale(request: HttpRequest, change: Change) -> Change:
    return unless(change, stale=Snapshot.sent_with(request).outdated(Game))


def _report(
    request: HttpRequest, games: QuerySet[Game], change: Change, tally: Counter[str]
) -> HttpResponse:
    refusals = _refusals(tally)
    if tally["changed"]:
        messages.success(request, change.done(tally["changed"]))
        for refusal in refusals:
            messages.warning(request, refusal)
    elif tally["stale"] == tally.total() == 1 and (game := games.first()):
        say_nothing_changed(request, why_stale(game))
    elif refusals:
        messages.warning(request, nothing_changed(*refusals))
    elif not games.exists():
        say_nothing_changed(request, gettext("no game is left in this list."))
    return redirect(request.get_full_path())


def _batches(rows: list[tuple[int, bool]], *, moving: bool) -> Iterator[list[int]]:
    """Moving a played game recomputes its players' best times, so that ends a transaction."""
    batch = []
    for pk, played in rows:
        batch.append(pk)
        if len(batch) == GAMES_A_TRANSACTION or (moving and played):
            yield batch
            batch = []
    if batch:
        yield batch


def _refusals(counts: dict[str, int]) -> list[str]:
    return [
        counted(_LEFT_OUT, counts[name], reason=reason)
        for name, reason in REASONS.items()
        if counts.get(name)
    ]

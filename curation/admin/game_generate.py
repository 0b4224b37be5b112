"""Generates games of a level, a second's worth to a request."""

from itertools import repeat
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.admin.models import ADDITION
from django.contrib.auth.decorators import permission_required
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from core.once import done_once
from core.sentences import counted, filled_later
from curation.admin.base import (
    admin_page,
    curator_of,
)
from curation.admin.game_bulk import LevelChoiceForm
from curation.history import record
from curation.steps import BUSY, carried_number, one_step, progress_page
from games.models import Variant
from games.stock import CannotGenerate, generate_game, store
from games.variants import LevelNotInVariant, find_level_of, kind_label
from games.words import level_word

MAX_GAMES = 100_000
# A 4×4 with few blanks has only some thousands of games, so a search for new ones must end.
MAX_REPEATS = 100
_GENERATED = ngettext_lazy(
    "Generated %(count)s %(level)s game.", "Generated %(count)s %(level)s games.", "n"
)
_STOPPED = ngettext_lazy(
    "Generated %(done)s of %(count)s %(level)s game, then stopped.",
    "Generated %(done)s of %(count)s %(level)s games, then stopped.",
    "n",
)


class GenerateForm(LevelChoiceForm):
    variant = forms.ChoiceField(label=_("Variant"), choices=Variant.choices, required=False)
    count = forms.IntegerField(
        label=_("How many"),
        min_value=1,
        max_value=MAX_GAMES,
        initial=100,
        help_text=filled_later(
            _("Up to %(most)s. They are published as they are made."), most=f"{MAX_GAMES:,}"
        ),
    )
    field_order = ("variant", "level")

    def clean_variant(self) -> str:
        return str(self.cleaned_data["variant"] or Variant.CLASSIC)

    def clean_level(self) -> str:
        """The variant's field comes first, so it is clean by now, unless it was refused."""
        level: str = self.cleaned_data["level"]
        try:
            find_level_of(self.cleaned_data.get("variant", Variant.CLASSIC), level)
        except LevelNotInVariant as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return level


@permission_required("games.add_game", raise_exception=True)
def generate(request: HttpRequest) -> HttpResponse:
    names = ("variant", "level", "count")
    initial = {name: request.GET[name] for name in names if name in request.GET}
    form = GenerateForm(request.POST or None, initial=initial)
    if form.is_valid():
        return _step(request, **form.cleaned_data)
    return _form_page(request, form)


def _form_page(request: HttpRequest, form: GenerateForm) -> HttpResponse:
    title = gettext("Generate games")
    return admin_page(
        request, "curation/game_form.html", title, form=form, submit=gettext("Generate")
    )


def _step(request: HttpRequest, variant: str, level: str, count: int) -> HttpResponse:
    kind = level_word(level) if variant == Variant.CLASSIC else kind_label(variant, level)
    added, cause = _add_games(request, variant, level, count - carried_number(request, "done"))
    done = carried_number(request, "done") + added
    if done >= count:
        messages.success(request, counted(_GENERATED, count, level=kind))
        query = {"level__name__exact": level, "variant__exact": variant}
        return redirect(reverse("admin:games_game_changelist", query=query))
    made = counted(_STOPPED, count, done=f"{done:,}", level=kind)
    rest: dict[str, Any] = {"variant": variant, "level": level, "count": count - done}
    if cause:
        messages.error(request, f"{made} {cause}")
        return _form_page(request, GenerateForm(initial=rest))
    title = gettext("Generating %(level)s games") % {"level": kind}
    page = progress_page(
        request, title, done, count, (rest | {"count": count, "done": done}).items()
    )
    # A reload must not make this step's games again.
    twice = gettext("The page was sent twice. Generate the rest here.")
    url = reverse("admin:games_game_generate", query=rest)
    return done_once(page, url=url, notice=f"{made} {twice}")


def _add_games(request: HttpRequest, variant: str, level: str, wanted: int) -> tuple[int, str]:
    """How many games one step added, and why no further step can follow, if that is so."""
    added = repeats = 0
    try:
        for _try in one_step(repeat(None)):
            if added >= wanted or repeats >= MAX_REPEATS:
                break
            generated = generate_game(level, variant)
            with transaction.atomic():
                game, is_new = store(generated)
                if is_new:
                    record(curator_of(request), [game], "generated", ADDITION)
            added, repeats = added + is_new, 0 if is_new else repeats + 1
    except CannotGenerate:
        return added, gettext("No game meets this level’s rules. Edit them first.")
    except OperationalError:
        return added, str(BUSY)
    exhausted = gettext("Nearly every game that meets this level’s rules is stored already.")
    return added, exhausted if repeats >= MAX_REPEATS else ""

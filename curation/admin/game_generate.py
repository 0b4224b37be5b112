"""Generates games of a level, a second's worth to a request."""

from dataclasses import asdict, dataclass
from time import monotonic

from django import forms
from django.contrib import messages
from django.contrib.admin.models import ADDITION
from django.core.exceptions import PermissionDenied
from django.db import OperationalError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext, ngettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from core.once import done_once
from core.sentences import counted, filled_later
from curation.admin import game_bulk
from curation.admin.game_bulk import LevelChoiceForm, admin_page, curator_of
from curation.changes import record
from games.models import Variant
from games.stock import CannotGenerate, generate_game, store
from games.variants import LevelNotInVariant, find_level_of, kind_label
from games.words import level_word

MOST_GAMES = 100_000
# A 4×4 with few blanks has only some thousands of games, so a search for new ones must end.
MOST_REPEATS = 100
_GENERATED = ngettext_lazy(
    "Generated %(count)s %(level)s game.", "Generated %(count)s %(level)s games.", "n"
)
_STOPPED = ngettext_lazy(
    "Generated %(done)s of %(count)s %(level)s game, then stopped.",
    "Generated %(done)s of %(count)s %(level)s games, then stopped.",
    "n",
)


@dataclass(frozen=True)
class Kind:
    level: str
    variant: str

    @property
    def word(self) -> str:
        if self.variant == Variant.CLASSIC:
            return level_word(self.level)
        return kind_label(self.variant, self.level)

    @property
    def fields(self) -> dict[str, str]:
        """For a form or an address. Classic goes without saying."""
        return {"level": self.level} if self.variant == Variant.CLASSIC else asdict(self)


class GenerateForm(LevelChoiceForm):
    variant = forms.ChoiceField(label=_("Variant"), choices=Variant.choices, required=False)
    count = forms.IntegerField(
        label=_("How many"),
        min_value=1,
        max_value=MOST_GAMES,
        initial=100,
        help_text=filled_later(
            _("Up to %(most)s. They are published as they are made."), most=f"{MOST_GAMES:,}"
        ),
    )
    done = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)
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


def generate(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("games.add_game"):
        raise PermissionDenied
    names = ("variant", "level", "count")
    initial = {name: request.GET[name] for name in names if name in request.GET}
    form = GenerateForm(request.POST or None, initial=initial)
    if form.is_valid():
        kind = Kind(form.cleaned_data["level"], form.cleaned_data["variant"])
        return _step(request, kind, form.cleaned_data["count"], form.cleaned_data["done"])
    return _form_page(request, form)


def _form_page(request: HttpRequest, form: GenerateForm) -> HttpResponse:
    title = gettext("Generate games")
    return admin_page(request, "game_form", title, form=form, submit=gettext("Generate"))


def _step(request: HttpRequest, kind: Kind, count: int, done: int | None) -> HttpResponse:
    done, repeats = done or 0, 0
    deadline = monotonic() + game_bulk.STEP_SECONDS
    while done < count:
        try:
            is_new = _add_game(curator_of(request), kind)
        except CannotGenerate:
            cause = gettext("No game meets this level’s rules. Edit them first.")
            return _stopped(request, kind, count, done, cause)
        except OperationalError:
            return _stopped(request, kind, count, done, str(game_bulk.BUSY))
        done, repeats = done + is_new, 0 if is_new else repeats + 1
        if repeats >= MOST_REPEATS:
            cause = gettext("Nearly every game that meets this level’s rules is stored already.")
            return _stopped(request, kind, count, done, cause)
        if done < count and monotonic() >= deadline:
            hidden = {**kind.fields, "count": count, "done": done}
            title = gettext("Generating %(level)s games") % {"level": kind.word}
            page = admin_page(request, "progress", title, done=done, total=count, hidden=hidden)
            # A reload must not make this step's games again.
            twice = gettext("The page was sent twice. Generate the rest here.")
            notice = f"{_made(kind, count, done)} {twice}"
            return done_once(page, url=_form_for(kind, count - done), notice=notice)
    messages.success(request, counted(_GENERATED, count, level=kind.word))
    query = {"level__name__exact": kind.level}
    if kind.variant != Variant.CLASSIC:
        query["variant__exact"] = kind.variant
    return redirect(reverse("admin:games_game_changelist", query=query))


def _stopped(request: HttpRequest, kind: Kind, count: int, done: int, cause: str) -> HttpResponse:
    """Says what was made, above a form that would make the rest."""
    messages.error(request, f"{_made(kind, count, done)} {cause}")
    form = GenerateForm(initial={**kind.fields, "count": count - done})
    return _form_page(request, form)


def _made(kind: Kind, count: int, done: int) -> str:
    return counted(_STOPPED, count, done=f"{done:,}", level=kind.word)


def _form_for(kind: Kind, count: int) -> str:
    return reverse("admin:games_game_generate", query={**kind.fields, "count": count})


def _add_game(user: User, kind: Kind) -> bool:
    generated = generate_game(kind.level, kind.variant)
    with transaction.atomic():
        game, new = store(generated)
        if new:
            record(user, [game], "Generated.", ADDITION)
    return new

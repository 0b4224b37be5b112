"""Generates games of a level, a second's worth to a request."""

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
from games.stock import CannotGenerate, generate_game, store
from games.words import level_word

MOST_GAMES = 100_000
_GENERATED = ngettext_lazy(
    "Generated %(count)s %(level)s game.", "Generated %(count)s %(level)s games.", "n"
)
_STOPPED = ngettext_lazy(
    "Generated %(done)s of %(count)s %(level)s game, then stopped.",
    "Generated %(done)s of %(count)s %(level)s games, then stopped.",
    "n",
)


class GenerateForm(LevelChoiceForm):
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


def generate(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("games.add_game"):
        raise PermissionDenied
    initial = {name: request.GET[name] for name in ("level", "count") if name in request.GET}
    form = GenerateForm(request.POST or None, initial=initial)
    if form.is_valid():
        return _step(request, **form.cleaned_data)
    return _form_page(request, form)


def _form_page(request: HttpRequest, form: GenerateForm) -> HttpResponse:
    title = gettext("Generate games")
    return admin_page(request, "game_form", title, form=form, submit=gettext("Generate"))


def _step(request: HttpRequest, level: str, count: int, done: int | None) -> HttpResponse:
    done = done or 0
    deadline = monotonic() + game_bulk.STEP_SECONDS
    while done < count:
        try:
            done += _add_game(curator_of(request), level)
        except CannotGenerate:
            cause = gettext("No game meets this level’s rules. Edit them first.")
            return _stopped(request, level, count, done, cause)
        except OperationalError:
            return _stopped(request, level, count, done, str(game_bulk.BUSY))
        if done < count and monotonic() >= deadline:
            hidden = {"level": level, "count": count, "done": done}
            title = gettext("Generating %(level)s games") % {"level": level_word(level)}
            page = admin_page(request, "progress", title, done=done, total=count, hidden=hidden)
            # A reload must not make this step's games again.
            twice = gettext("The page was sent twice. Generate the rest here.")
            notice = f"{_made(level, count, done)} {twice}"
            return done_once(page, url=_form_for(level, count - done), notice=notice)
    messages.success(request, counted(_GENERATED, count, level=level_word(level)))
    return redirect(f"{reverse('admin:games_game_changelist')}?level__name__exact={level}")


def _stopped(request: HttpRequest, level: str, count: int, done: int, cause: str) -> HttpResponse:
    """Says what was made, above a form that would make the rest."""
    messages.error(request, f"{_made(level, count, done)} {cause}")
    form = GenerateForm(initial={"level": level, "count": count - done})
    return _form_page(request, form)


def _made(level: str, count: int, done: int) -> str:
    return counted(_STOPPED, count, done=f"{done:,}", level=level_word(level))


def _form_for(level: str, count: int) -> str:
    return reverse("admin:games_game_generate", query={"level": level, "count": count})


def _add_game(user: User, level: str) -> bool:
    generated = generate_game(level)
    with transaction.atomic():
        game, new = store(generated)
        if new:
            record(user, [game], "Generated.", ADDITION)
    return new

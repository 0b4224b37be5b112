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

from accounts.models import User
from core.once import done_once
from curation.admin import game_bulk
from curation.admin.game_bulk import LevelChoiceForm, admin_page, count_of, curator_of
from curation.changes import record
from games.stock import CannotGenerate, generate_game, store

MOST_GAMES = 100_000


class GenerateForm(LevelChoiceForm):
    count = forms.IntegerField(
        label="How many",
        min_value=1,
        max_value=MOST_GAMES,
        initial=100,
        help_text=f"Up to {MOST_GAMES:,}. They are published as they are made.",
    )
    done = forms.IntegerField(min_value=0, required=False, widget=forms.HiddenInput)


def generate(request: HttpRequest) -> HttpResponse:
    if not request.user.has_perm("games.add_game"):
        raise PermissionDenied
    initial = {name: request.GET[name] for name in ("level", "count") if name in request.GET}
    form = GenerateForm(request.POST or None, initial=initial)
    if form.is_valid():
        return _step(request, **form.cleaned_data)
    return admin_page(request, "game_form", "Generate games", form=form, submit="Generate")


def _step(request: HttpRequest, level: str, count: int, done: int | None) -> HttpResponse:
    done = done or 0
    deadline = monotonic() + game_bulk.STEP_SECONDS
    while done < count:
        try:
            done += _add_game(curator_of(request), level)
        except CannotGenerate:
            cause = "No game meets this level’s rules. Edit them first."
            return _stopped(request, level, count, done, cause)
        except OperationalError:
            return _stopped(request, level, count, done, game_bulk.BUSY)
        if done < count and monotonic() >= deadline:
            hidden = {"level": level, "count": count, "done": done}
            title = f"Generating {level} games"
            page = admin_page(request, "progress", title, done=done, total=count, hidden=hidden)
            # A reload must not make this step's games again.
            notice = f"{_made(level, count, done)} The page was sent twice. Generate the rest here."
            return done_once(page, url=_form_for(level, count - done), notice=notice)
    messages.success(request, f"Generated {count_of(count, f'{level} game')}.")
    return redirect(f"{reverse('admin:games_game_changelist')}?level__name__exact={level}")


def _stopped(request: HttpRequest, level: str, count: int, done: int, cause: str) -> HttpResponse:
    """Says what was made, above a form that would make the rest."""
    messages.error(request, f"{_made(level, count, done)} {cause}")
    form = GenerateForm(initial={"level": level, "count": count - done})
    return admin_page(request, "game_form", "Generate games", form=form, submit="Generate")


def _made(level: str, count: int, done: int) -> str:
    return f"Generated {done:,} of {count_of(count, f'{level} game')}, then stopped."


def _form_for(level: str, count: int) -> str:
    return reverse("admin:games_game_generate", query={"level": level, "count": count})


def _add_game(user: User, level: str) -> bool:
    generated = generate_game(level)
    with transaction.atomic():
        game, new = store(generated)
        if new:
            record(user, [game], "Generated.", ADDITION)
    return new

"""Editing a level's rules, and generating its games."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest

from games.engine.errors import ImpossibleRules
from games.engine.generator import generate
from games.models import Level
from games.stock import make_game

GAMES_AT_A_TIME = 10


class LevelForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any] | None:
        if not self.errors:
            edited = Level(name=self.instance.name, **self.cleaned_data)
            levels = [edited if level.pk == edited.pk else level for level in Level.objects.all()]
            try:
                for level in levels:
                    generate(level.name, "trial", [each.rules() for each in levels])
            except ImpossibleRules as error:
                raise forms.ValidationError(str(error)) from error
        return self.cleaned_data


@admin.register(Level)
class LevelAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = LevelForm
    list_display = ("name", "blanks", "tier", "ceiling", "min_score", "max_score", "symmetry")
    readonly_fields = ("name",)
    actions = ("generate_games",)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Level | None = None) -> bool:
        return False

    @admin.action(description=f"Generate {GAMES_AT_A_TIME} games of each", permissions=["change"])
    def generate_games(self, request: HttpRequest, levels: QuerySet[Level]) -> None:
        games = [make_game(level.name) for level in levels for _ in range(GAMES_AT_A_TIME)]
        messages.success(request, f"Generated {len(games)} games.")

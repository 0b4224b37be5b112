"""A collection's words, and the ways to fill it, as a page asks for them."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.gate import take_turn
from core.refusals import Invalid
from game_collections import editing
from game_collections.filling import MAX_NEW_GAMES, new_games, pasted_games
from game_collections.models import MAX_GAMES, MAX_NOTE_LENGTH, MAX_TITLE_LENGTH
from games.lookup import find_game
from games.models import Game, Variant
from games.variants import kind_label, levels_of


def _words_field(label: Any, widget: type[forms.Widget], *, required: bool, **attrs: Any) -> Any:
    """It sends what it showed too, so that a stale page changes only what was typed over."""
    attrs |= {"dir": "auto", "autocomplete": "off"}
    return forms.CharField(
        label=label, widget=widget(attrs), required=required, show_hidden_initial=True
    )


class WordsForm(forms.Form):
    title = _words_field(_("Title"), forms.TextInput, required=True, maxlength=MAX_TITLE_LENGTH)
    author = _words_field(
        _("Who made it (optional)"), forms.TextInput, required=False, maxlength=MAX_TITLE_LENGTH
    )
    note = _words_field(
        _("A note (optional)"), forms.Textarea, required=False, maxlength=MAX_NOTE_LENGTH, rows=2
    )

    def clean(self) -> None:
        take_turn()
        for name, text in list(self.cleaned_data.items()):
            try:
                self.cleaned_data |= editing.clean({name: text})
            except Invalid as refusal:
                self.add_error(name, refusal.reason)

    @property
    def changes(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.changed_data}


def _kinds() -> list[tuple[str, str]]:
    return [
        (f"{variant}:{level}", kind_label(variant, level))
        for variant in Variant.values
        for level in levels_of(variant)
    ]


class FillingForm(forms.Form):
    count = forms.IntegerField(
        label=_("How many"), required=False, min_value=0, max_value=MAX_NEW_GAMES
    )
    kind = forms.ChoiceField(label=_("Which kind"), required=False, choices=_kinds)
    pasted = forms.CharField(
        label=_("Paste puzzles or links"),
        help_text=_("One on each line: a puzzle’s digits, or its link from here or another app."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 3, "spellcheck": "false", "autocapitalize": "none"}),
    )

    def games(self, request: HttpRequest, held: list[Game]) -> list[Game]:
        """Those that were ticked, then those that were pasted, and then the new ones."""
        ticked = request.POST.getlist("game")[: MAX_GAMES + 1]
        games = [find_game(code) for code in ticked]
        if self.cleaned_data["pasted"].strip():
            games += pasted_games(request, self.cleaned_data["pasted"])
        if count := self.cleaned_data["count"]:
            editing.check_size(len({*held, *games}) + count)
            variant, level = (self.cleaned_data["kind"] or _kinds()[0][0]).split(":")
            games += new_games(variant, level, count, [*held, *games])
        return games

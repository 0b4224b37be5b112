"""The forms on the contest pages. They read what was typed, and the verbs judge it."""

import secrets
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import Player
from contests.making import MAX_MINUTES
from contests.models import DEFAULT_MINUTES, Entrant
from core.refusals import Invalid, Refusal
from games.models import LevelName, Variant

# Translators: the stems of suggested nicknames. List any number, with commas between them.
ANIMALS = pgettext_lazy(
    "nicknames", "Otter, Panda, Falcon, Koala, Lynx, Heron, Tiger, Dolphin, Badger, Robin, Fox, Owl"
)


def suggest_nickname(player: Player | None) -> str:
    """The one that a guest last used, or else a new one."""
    if player:
        used = Entrant.objects.filter(player=player).exclude(nickname="").order_by("-pk")
        if nickname := used.values_list("nickname", flat=True).first():
            return nickname
    animal = secrets.choice(str(ANIMALS).split(",")).strip()
    return f"{animal}{100 + secrets.randbelow(900)}"


class JoinForm(forms.Form):
    nickname = forms.CharField(
        label=_("Your nickname"),
        required=False,
        widget=forms.TextInput({"autocomplete": "nickname", "spellcheck": "false", "dir": "auto"}),
    )

    def __init__(self, data: Any, player: Player | None) -> None:
        super().__init__(data)
        if player and not player.is_guest:
            del self.fields["nickname"]
        else:
            self.fields["nickname"].initial = lambda: suggest_nickname(player)

    def add_error(self, field: str | None, error: Any) -> None:
        """The page opens at the first field that needs mending, even if that is far down."""
        super().add_error(field, error)
        if field:
            self.fields[field].widget.attrs["autofocus"] = True

    def refuse(self, refusal: Refusal) -> None:
        """Puts the cause beside its field, if it has one."""
        if isinstance(refusal, Invalid) and refusal.field in self.fields:
            self.add_error(refusal.field, refusal.reason)
        else:
            self.add_error(None, str(refusal))


class ContestForm(JoinForm):
    variant = forms.ChoiceField(choices=Variant.choices, initial=Variant.CLASSIC)
    level = forms.ChoiceField(choices=LevelName.choices, initial=LevelName.EASY)
    minutes = forms.IntegerField(
        label=_("Time limit in minutes"),
        initial=DEFAULT_MINUTES,
        min_value=1,
        max_value=MAX_MINUTES,
    )
    starts_at = forms.DateTimeField(
        label=_("Start time (optional)"),
        required=False,
        widget=forms.DateTimeInput(
            {"type": "datetime-local", "aria-describedby": "zone-help"}, "%Y-%m-%dT%H:%M"
        ),
    )
    watch = forms.BooleanField(label=_("I will only watch"), required=False)
    # The page's script names the device's time zone. Without one, the site's applies.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def full_clean(self) -> None:
        """Reads the start time in the maker's zone, by that zone's rules for the day."""
        try:
            zone = ZoneInfo(self.data["zone"]) if self.data.get("zone") else None
        except (KeyError, ValueError, OSError):
            super().full_clean()
            if self.data.get("starts_at"):
                self.add_error("starts_at", _("This site does not know your device’s time zone."))
            return
        with timezone.override(zone):
            super().full_clean()

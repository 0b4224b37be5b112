"""A pupil's card. Their class is a `Club`, and their name is on their `Player`."""

from django.db import models

from accounts.models import Player


class Card(models.Model):
    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True, help_text="Its code is stored nowhere.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"card of player {self.player_id}"

"""The `refit` command."""

from typing import Any

from django.core.management.base import BaseCommand

from games.models import Variant
from ratings.fit import refit
from ratings.models import Calibration
from ratings.suggestions import suggestions


class Command(BaseCommand):
    help = "Fit every game's time and every player's rating afresh. Play can go on meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        fit = refit()
        self.stdout.write(
            f"Fitted {fit.solves:,} solves of {len(fit.games):,} games by {len(fit.players):,} "
            f"players. Games that seem mislevelled: {suggestions().count():,}."
        )
        for row in Calibration.objects.exclude(variant=Variant.CLASSIC).order_by("variant"):
            self.stdout.write(f"Fitted the curve of {row.variant} to {row.solves:,} solves.")

"""Derives every leaderboard from the solves again."""

from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from accounts.models import Player
from leaderboards.record import rebuild


class Command(BaseCommand):
    help = "Rebuilds every leaderboard from the solves. People can play meanwhile."

    def handle(self, *args: Any, **options: Any) -> None:
        total = Player.objects.count()
        with tqdm(total=total, unit="player", disable=None, delay=0.3, leave=False) as progress:
            for count in rebuild():
                progress.update(count)
        self.stderr.write(f"Rebuilt the best times of {total} players.", str)

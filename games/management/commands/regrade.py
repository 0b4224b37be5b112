"""Grades stored games again."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from games.engine.generator import VERSION
from games.models import Game
from games.regrade import regrade, relevel


class Command(BaseCommand):
    help = "Grades stored games again and moves them to their level, unless a curator set it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--outdated", action="store_true", help="only games graded by another engine version"
        )

    def handle(self, *args: Any, outdated: bool, **options: Any) -> None:
        games = Game.objects.exclude(grader_version=VERSION) if outdated else Game.objects.all()
        total = games.count()
        if outdated and not total:
            return
        with tqdm(total=total, unit="game", disable=None, delay=0.3, leave=False) as progress:
            for count in regrade(games):
                progress.update(count)
        self.stderr.write(f"Regraded {total} games; {relevel()} changed level.", str)

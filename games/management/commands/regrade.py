"""Grades stored games again."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from games.engine.generator import VERSION
from games.models import Game, Variant
from games.regrade import regrade, relevel


class Command(BaseCommand):
    help = "Grades stored games again and moves them to their level, unless a curator set it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--outdated", action="store_true", help="only games graded by another engine version"
        )
        parser.add_argument("--variant", choices=Variant.values, help="only this variant's games")

    def handle(self, *args: Any, outdated: bool, **options: Any) -> None:
        games = Game.objects.exclude(grader_version=VERSION) if outdated else Game.objects.all()
        variants = [options["variant"]] if options.get("variant") else Variant.values
        games = games.filter(variant__in=variants)
        total = games.count()
        if outdated and not total:
            return
        with tqdm(total=total, unit="game", disable=None, delay=0.3, leave=False) as progress:
            for count in regrade(games):
                progress.update(count)
        self.stderr.write(f"Regraded {total} games; {relevel(variants)} changed level.", str)

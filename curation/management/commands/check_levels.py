"""The `check_levels` command."""

import json
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from curation.dashboard import dashboard
from curation.level_words import step_sentence
from games.models import Variant
from ratings.level_steps import Step


class Command(BaseCommand):
    help = "Say how much longer each level takes than the one below, and whether that is right."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--variant", choices=Variant.values, default=Variant.CLASSIC.value)
        parser.add_argument("--json", action="store_true", help="Print an object a line.")

    def handle(self, *args: Any, **options: Any) -> None:
        steps = dashboard(options["variant"]).steps
        for step in steps:
            self.stdout.write(json.dumps(_fields(step)) if options["json"] else step_sentence(step))
        if not (steps or options["json"]):
            self.stdout.write("This variant has only one level.")


def _fields(step: Step) -> dict[str, object]:
    low, ratio, high = [round(one, 3) for one in step.interval] if step.interval else [None] * 3
    return {
        "lower": step.lower,
        "upper": step.upper,
        "ratio": ratio,
        "low": low,
        "high": high,
        "verdict": step.verdict,
        "solves": step.solves,
        "players": step.players,
        "more_solves": step.more_solves,
    }

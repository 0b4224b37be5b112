"""Writes the site's games to a file."""

import secrets
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser, OutputWrapper

from core.refusals import Refusal
from games.engine.formats.writers import FORMATS, Format
from games.exporting import check_format, record_batches, secrets_among
from games.management.streams import print_lines
from games.models import Game, LevelName, Variant
from games.variants import find_level_of

UNWRITABLE = 2


class Command(BaseCommand):
    help = "Write the games to a file. Future dailies are left out unless --status asks for them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "file", metavar="FILE", nargs="?", default="-", help="default: standard output"
        )
        parser.add_argument(
            "--format", choices=list(FORMATS), help="default: by FILE's extension, else lines"
        )
        for name, choices in (("--level", LevelName.values), ("--status", Game.Status.values)):
            parser.add_argument(name, choices=choices, action="append", help="may be repeated")
        parser.add_argument(
            "--variant",
            choices=[*Variant.values, "all"],
            action="append",
            help="may be repeated (default: classic)",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        games = Game.objects.all()
        if options["status"]:
            games = games.filter(status__in=options["status"])
        if options["level"]:
            games = games.filter(level__in=options["level"])
        form = FORMATS[options["format"]] if options["format"] else _format_of(file)
        variants = options["variant"] or [Variant.CLASSIC]
        # `call_command` passes a keyword on as it is.
        variants = [variants] if isinstance(variants, str) else variants
        if "all" not in variants:
            games = games.filter(variant__in=variants)
        dailies, in_contests = secrets_among(games)
        if options["status"]:
            games, dailies = games.exclude(pk__in=Game.objects.in_contest().values("pk")), 0
        else:
            games = games.reachable()
        try:
            if len(variants) == 1 and "all" not in variants:
                for level in options["level"] or []:
                    find_level_of(variants[0], level)
            check_format(form, games)
        except Refusal as refusal:
            raise CommandError(str(refusal), returncode=UNWRITABLE) from refusal
        total = games.count()
        lines = form.write(record for batch in record_batches(games) for record in batch.values())
        if file == "-":
            print_lines(self.stdout, lines, total, " games")
        else:
            try:
                _save(Path(file), lines, total)
            except OSError as error:
                message = f"Cannot write {file}: {error.strerror}."
                raise CommandError(message, returncode=UNWRITABLE) from error
        self.stderr.write(f"Exported {total} game{'' if total == 1 else 's'}.", str)
        if dailies:
            self.stderr.write(f"Future dailies left out: {dailies}.", str)
        if in_contests:
            self.stderr.write(f"Games left out until their contests end: {in_contests}.", str)


def _format_of(file: str) -> Format:
    extension = Path(file).suffix.lower()
    matching = (form for form in FORMATS.values() if extension in form.extensions)
    return next(matching, FORMATS["lines"])


def _save(path: Path, lines: Iterable[str], total: int) -> None:
    """An existing file is replaced only by a whole one."""
    if path.exists() and not path.is_file():
        _write(path, lines, total)  # A pipe or a device must not be replaced.
        return
    path = path.resolve()
    draft = path.with_name(f".export-{secrets.token_hex(4)}")
    try:
        draft.touch(exist_ok=False)
        if path.exists():
            shutil.copymode(path, draft)
        _write(draft, lines, total)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write(path: Path, lines: Iterable[str], total: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        print_lines(OutputWrapper(file), lines, total, " games")

"""`translations`: bring the catalogues in step with the source, and compile them."""

import re
from contextlib import chdir
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError
from django.core.management.commands import makemessages
from django.core.management.utils import popen_wrapper
from django.utils.translation import to_locale

# Hidden folders, such as .venv, are left out by Django itself.
NOT_SOURCE = ["benchmarks", "data", "dist", "docs", "locale", "node_modules", "tests", "venv"]
CREATION_DATE = re.compile(r'^"POT-Creation-Date: .*\n', re.MULTILINE)


class MakeMessages(makemessages.Command):
    # A guess from a similar sentence looks like a translation, and is wrong.
    msgmerge_options = ["-q", "--backup=none", "--update", "--no-fuzzy-matching"]


class Command(BaseCommand):
    help = "Update the .po files from the source and compile them. Needs GNU gettext."
    requires_system_checks = []

    def handle(self, *args: Any, **options: Any) -> None:
        if not (settings.BASE_DIR / "manage.py").exists():
            raise CommandError("Translations are updated in a clone, not in an installed copy.")
        locales = [
            to_locale(code) for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE
        ]
        with chdir(settings.BASE_DIR):
            call_command(
                MakeMessages(),
                locale=locales,
                ignore_patterns=list(NOT_SOURCE),
                no_location=True,
                no_obsolete=True,
                no_wrap=True,
                verbosity=0,
            )
        for locale in locales:
            self._compile(Path(settings.LOCALE_PATHS[0], locale, "LC_MESSAGES", "django.po"))

    def _compile(self, catalogue: Path) -> None:
        # Without its date, the file changes only when a message does.
        text = CREATION_DATE.sub("", catalogue.read_text(encoding="utf-8"))
        catalogue.write_text(text, encoding="utf-8", newline="\n")
        compiled = catalogue.with_suffix(".mo")
        _, report, status = popen_wrapper(
            ["msgfmt", "--check-format", "--statistics", "-o", str(compiled), str(catalogue)]
        )
        if status:
            raise CommandError(report)
        self.stdout.write(f"{catalogue}: {report.strip()}")

"""`reset_link`: lets a player, or a locked-out admin, choose a new password without email."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from accounts.passwords import reset_path


class Command(BaseCommand):
    help = "Print a link that sets an account's password. It works once, within a day."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the account's name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.named(name).first()
        if user is None:
            raise CommandError(f"No account is named {name!r}.")
        if not user.is_active:
            raise CommandError(f"{user.username} is deactivated. Activate it in the admin first.")
        if not settings.SUDOKU_PUBLIC_URL:
            self.stderr.write("SUDOKU_PUBLIC_URL is not set, so put the site's address before:")
        self.stdout.write(settings.SUDOKU_PUBLIC_URL + reset_path(user))

"""`reset_2fa`: lets in a player or an admin who has lost their app and their recovery codes."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.models import User
from accounts.two_factor import turn_off


class Command(BaseCommand):
    help = "Turn off an account's two-factor log-in, so that its password alone logs it in."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="the account's name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        user = User.objects.named(name).first()
        if user is None:
            raise CommandError(f"No account is named {name!r}.")
        if not user.has_two_factor:
            raise CommandError(
                f"{user.username} has no two-factor log-in. For a lost password, use reset_link."
            )
        turn_off(user)
        self.stdout.write(f"Two-factor log-in is off for {user.username}, who can set it up again.")

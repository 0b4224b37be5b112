"""Which passwords are accepted, and how they are stored."""

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.auth.password_validation import MinimumLengthValidator
from django.utils.translation import gettext as _

from core.gate import take_turn


class LengthValidator(MinimumLengthValidator):
    def get_error_message(self) -> str:
        # Django 5.2 has no Chinese for its own message.
        message = _("This password is too short. It needs at least %(limit)d characters.")
        return message % {"limit": self.min_length}


class LeanArgon2Hasher(Argon2PasswordHasher):
    """Argon2id at 19 MiB. At Django's 100 MiB, a class logging in would exhaust a small host."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    # Log-ins have limits of their own, and a spent budget must not lock a school out.
    def encode(self, password: str, salt: str) -> str:
        take_turn(essential=True)
        return super().encode(password, salt)

    def verify(self, password: str, encoded: str) -> bool:
        take_turn(essential=True)
        return super().verify(password, encoded)

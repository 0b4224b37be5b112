"""Which passwords are accepted, how they are stored, and the links that reset one."""

import logging
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth.hashers import Argon2PasswordHasher
from django.contrib.auth.models import Permission
from django.contrib.auth.password_validation import MinimumLengthValidator
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.mail import EmailMessage
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.names import name_key
from core.gate import take_turn

# A family may share an address.
MAX_ACCOUNTS = 10

logger = logging.getLogger(__name__)
# Sent apart from the request: a slow mail server would show which accounts exist.
sender = ThreadPoolExecutor(1, "mail")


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


@dataclass(frozen=True)
class ResetTokens:
    """Django's tokens, which also end when the account's rights change.

    An admin who kept a link must not gain the rights that its account is given later.
    """

    purpose: str

    def make_token(self, user: User) -> str:
        return self._generator(user).make_token(user)

    def check_token(self, user: User, token: str | None) -> bool:
        return self._generator(user).check_token(user, token)

    def _generator(self, user: User) -> PasswordResetTokenGenerator:
        generator = PasswordResetTokenGenerator()
        generator.key_salt += f"{self.purpose}{user.is_active}{sorted(_rights(user))}"
        return generator


reset_tokens = ResetTokens("link")

# What a session holds once its browser has opened a link. It is of no use as a link.
opened_tokens = ResetTokens("opened")


def reset_path(user: User) -> str:
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("account_reset_link", args=[account, reset_tokens.make_token(user)])


def may_take_over(admin: User, user: User) -> bool:
    """Whoever can set an account's password has its rights, so they must have them already."""
    return not user.player.is_pupil and (admin.is_superuser or _rights(user) <= _rights(admin))


def _rights(user: User) -> set[str]:
    # Not `get_all_permissions`, which is empty while an account is deactivated.
    granted = Permission.objects.filter(Q(user=user) | Q(group__user=user))
    names = granted.values_list("content_type__app_label", "codename")
    flags = {flag for flag in ("is_staff", "is_superuser") if getattr(user, flag)}
    return flags | {f"{app}.{name}" for app, name in names}


def mail_reset_links(name_or_email: str) -> None:
    matches = Q(name_key=name_key(name_or_email)) | Q(email__iexact=name_or_email)
    users = User.objects.filter(matches, is_active=True).exclude(email="")
    for user in users.order_by("pk")[:MAX_ACCOUNTS]:
        # Never the request's Host, which its sender chooses.
        context = {"name": user.username, "link": settings.SUDOKU_PUBLIC_URL + reset_path(user)}
        body = render_to_string("accounts/reset_mail.txt", context).strip()
        sender.submit(_send, EmailMessage(_("Choose a new password"), body, to=[user.email]))


def _send(message: EmailMessage) -> None:
    try:
        message.send()
    except (OSError, ValueError) as error:
        logger.error("Could not send a reset link. Check SUDOKU_EMAIL_URL. %r", error)

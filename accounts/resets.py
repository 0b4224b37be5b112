"""Links that let someone choose a new password: one use, within a day."""

from dataclasses import dataclass

from django.contrib.auth.models import Permission
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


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
    return admin.is_superuser or _rights(user) <= _rights(admin)


def _rights(user: User) -> set[str]:
    # Not `get_all_permissions`, which is empty while an account is deactivated.
    granted = Permission.objects.filter(Q(user=user) | Q(group__user=user))
    names = granted.values_list("content_type__app_label", "codename")
    flags = {flag for flag in ("is_staff", "is_superuser") if getattr(user, flag)}
    return flags | {f"{app}.{name}" for app, name in names}

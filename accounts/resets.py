"""Links that let someone choose a new password: one use, within a day."""

from django.contrib.auth.models import Permission
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import Q
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

from accounts.models import User


class ResetTokens(PasswordResetTokenGenerator):
    def _make_hash_value(self, user: User, timestamp: int) -> str:
        # An admin who kept a link must not gain the rights that its account is given later.
        rights = sorted(_rights(user))
        return f"{super()._make_hash_value(user, timestamp)}{user.is_active}{rights}"


class OpenedTokens(ResetTokens):
    """What a session holds once its browser has opened a link. It is of no use as a link."""

    key_salt = "accounts.resets.OpenedTokens"


reset_tokens = ResetTokens()
opened_tokens = OpenedTokens()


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

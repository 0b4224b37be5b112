"""Two-factor log-in: an authenticator app and recovery codes, which allauth stores and checks.

Their secrets are not encrypted, since a backup must open on a site with another secret key.
"""

from typing import cast

from allauth.account.adapter import get_adapter
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP
from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.adapter import AccountAdapter
from accounts.models import User, revoke_tokens

WRONG_CODE = _("That code is wrong, or has been used already.")


class TwoFactorAdapter(DefaultMFAAdapter):
    error_messages = DefaultMFAAdapter.error_messages | {"incorrect_code": WRONG_CODE}

    def get_totp_label(self, user: AbstractBaseUser) -> str:
        # allauth would use the email address, which a family may share.
        return user.get_username()

    def get_totp_issuer(self) -> str:
        return cast(AccountAdapter, get_adapter()).site_name()


def is_required_of(user: User) -> bool:
    return user.is_staff and settings.SUDOKU_STAFF_2FA == "required"


def turn_on(user: User, *, secret: str, code: str, password: str) -> bool:
    """Also ends all that the password alone had opened. False if another request came first.

    Sessions, and log-ins that are under way, depend on the password's hash. So hashing the same
    password anew ends them, and checking for a second factor costs later requests nothing.
    """
    renewed = make_password(password)
    with transaction.atomic():
        user.player.lock()
        if not User.objects.filter(pk=user.pk, password=user.password).update(password=renewed):
            return False
        revoke_tokens(user.pk)
        turn_off(user)
        # This uses the code up.
        TOTP.activate(user, secret).validate_code(code)
        RecoveryCodes.activate(user)
    user.password = renewed
    return True


def turn_off(user: User) -> None:
    Authenticator.objects.filter(user=user).delete()

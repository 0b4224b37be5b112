"""An authenticator app, which shares no code with the site's."""

import time
from base64 import b32decode

from allauth.mfa.models import Authenticator
from cryptography.hazmat.primitives.hashes import SHA1
from cryptography.hazmat.primitives.twofactor.totp import TOTP

from accounts.two_factor import turn_on

KEY = "SYNTHETICKEY2345" * 2


def app_code(key=KEY, *, seconds_ahead=0):
    app = TOTP(b32decode(key.replace(" ", "")), 6, SHA1(), 30)
    return app.generate(time.time() + seconds_ahead).decode()


def protect(user, password):
    """Turns two-factor log-in on with `KEY`, using up no code. Returns the recovery codes."""
    assert turn_on(user, secret=KEY, code="", password=password)
    return Authenticator.objects.get(user=user, type="recovery_codes").wrap().get_unused_codes()

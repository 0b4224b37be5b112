"""A pupil's code: making it, and logging in by it for the rest of the day."""

import hashlib
import secrets
import unicodedata
from dataclasses import dataclass
from datetime import timedelta
from functools import partial

from allauth.core import ratelimit
from django.contrib.auth import login
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.adapter import WAITS
from accounts.models import User
from accounts.restrictions import Banned
from classes.models import Card
from clubs.models import Membership
from core.gate import take_turn
from core.links import Link, public_link
from core.refusals import NotAuthenticated, TooManyRequests
from games.dailies import time_to_next

# Without 0 O Q, 1 I L, 2 Z, 5 S, 6 G, 8 B and U V, of which a child would take one for another.
ALPHABET = "ACDEFHJKMNPRTWXY3479"
LENGTH = 11  # 47 bits
LONGEST_TYPED = 200


class WrongCard(NotAuthenticated):
    code = "wrong_card"
    detail = _("This code does not work. Check each letter, or ask your teacher for a new card.")


@dataclass(frozen=True)
class Code:
    text: str  # in groups, as it is printed
    digest: str


def new_code() -> Code:
    """It takes a turn at the gate, so call it outside any transaction."""
    take_turn()
    letters = "".join(secrets.choice(ALPHABET) for _letter in range(LENGTH))
    return Code(f"{letters[:4]}-{letters[4:8]}-{letters[8:]}", _digest(letters))


def card_link(request: HttpRequest, code: str) -> Link:
    return public_link(request, f"{reverse('pupil_login')}#{code}")


def _digest(typed: str) -> str:
    """Slow, so that a stolen backup gives up no code. No salt, since a code alone finds its card.

    It uses no secret key either, so that cards outlast a new one.
    """
    plain = unicodedata.normalize("NFKC", typed[:LONGEST_TYPED].rpartition("#")[2]).upper()
    letters = "".join(char for char in plain if char.isascii() and char.isalnum())
    return hashlib.scrypt(letters.encode(), salt=b"card", n=2**12, r=8, p=1, dklen=32).hex()


def holder_of(request: HttpRequest, typed: str) -> User:
    """It takes the code in any case and spacing, or a card's link. Guesses count as log-ins."""
    if not ratelimit.consume(request, action="login"):
        raise TooManyRequests(WAITS["login"])
    take_turn(essential=True)
    digest = _digest(typed)
    fail = partial(ratelimit.consume, request, action="login_failed", key=f"card:{digest}")
    if not fail(dry_run=True):
        raise TooManyRequests(WAITS["login_failed"])
    holders = Membership.objects.filter(player__in=Card.objects.filter(digest=digest).values("pk"))
    pupil = holders.select_related("player__user").first()
    if pupil is None or pupil.player.user is None or not pupil.player.user.is_active:
        fail()
        raise WrongCard
    if pupil.player.banned:
        raise Banned
    return pupil.player.user


def rest_of_day() -> timedelta:
    return time_to_next(timezone.now())


def log_in(request: HttpRequest, typed: str) -> None:
    """Whoever had the tablet is logged out. A guest's games stay the guest's."""
    login(request, holder_of(request, typed))
    request.session.set_expiry(rest_of_day())

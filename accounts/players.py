"""Who is playing: the account's player, or the guest whose id is in the session."""

from django.http import HttpRequest
from django.utils import timezone
from rest_framework.request import Request

from accounts.models import Player, User
from core.limits import NEW_GUESTS, network_of
from core.refusals import NotAuthenticated
from core.sql import select_one

GUEST_KEY = "guest"
_GUEST = "accounts_player WHERE id = %s AND user_id IS NULL"


def current_player(request: HttpRequest | Request) -> Player | None:
    """Never makes a player. Only the first call in a request costs queries."""
    user = request.user
    player = user.player if isinstance(user, User) else session_guest(request)
    if player:
        _note_visit(request, player)
    return player


def require_player(request: HttpRequest | Request) -> Player:
    player = current_player(request)
    if player is None:
        raise NotAuthenticated
    return player


def ensure_player(request: HttpRequest | Request) -> Player:
    """Makes a guest for a newcomer. Never on a GET, or every crawler would become one."""
    if request.method != "POST":
        raise ValueError("Only a POST may make a guest.")
    if player := current_player(request):
        return player
    NEW_GUESTS.count(network_of(request))
    guest = Player.objects.create()
    request.session[GUEST_KEY] = guest.pk
    _guests_seen(request)[guest.pk] = guest
    return guest


def session_guest(request: HttpRequest | Request) -> Player | None:
    """The browser's guest, who stays in the session after a log-in that leaves the games."""
    guest_id = request.session.get(GUEST_KEY)
    if guest_id is None:
        return None
    seen = _guests_seen(request)
    if guest_id not in seen:
        row = select_one((Player,), _GUEST, [guest_id])
        seen[guest_id] = row[0] if row else None
    return seen[guest_id]


def _guests_seen(request: HttpRequest | Request) -> dict[int, Player | None]:
    # On Django's own request, so that an API view and the templates share one cache.
    plain = request._request if isinstance(request, Request) else request
    seen: dict[int, Player | None] = vars(plain).setdefault("_guests_seen", {})
    return seen


def _note_visit(request: HttpRequest | Request, player: Player) -> None:
    today = timezone.localdate()
    if player.last_visit >= today:
        return
    player.last_visit = today
    Player.objects.filter(pk=player.pk).update(last_visit=today)
    # Saving a session restarts its year. A token's request has not opened one.
    if request.session.accessed and not request.session.is_empty():
        request.session.modified = True

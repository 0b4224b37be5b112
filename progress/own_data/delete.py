"""Deletes a player, with their account if they have one."""

from collections.abc import Collection

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.leaving import remove_player
from accounts.limits import WAITS
from accounts.locks import lock_for_deletion
from accounts.models import Player
from accounts.players import GUEST_KEY
from clubs.succession import end_clubs
from core.jobs import short_write
from core.refusals import Invalid, TooManyRequests


def confirm_password(request: HttpRequest, player: Player, password: str) -> None:
    """A wrong guess counts as a failed log-in. A guest has no password."""
    if player.user is None:
        return
    if not password:
        raise Invalid("password", _("Enter your password."))
    try:
        user = get_adapter().authenticate(request, username=player.user.username, password=password)
    except ValidationError:
        raise TooManyRequests(WAITS["login_failed"]) from None
    if user != player.user:
        raise Invalid("password", _("The password is wrong."))


def delete_player(player: Player) -> None:
    remove_player(player.pk)


@short_write()
def delete_caller(
    request: HttpRequest,
    player: Player,
    ending: Collection[str] = (),
    shown: Collection[str] | None = None,
) -> None:
    """Deletes the player who asks, with the clubs whose codes are in `ending`.

    `shown` holds the `Succession.mark` of each club that a page told them about.
    """
    if lock_for_deletion(player.pk):
        end_clubs(player, ending, shown)
    if player.is_guest:
        # Saved with the deletion, so that no lost reply leaves the browser with half its games.
        forget_session(request, player)
        request.session.save()
    delete_player(player)


def forget_session(request: HttpRequest, player: Player) -> None:
    if player.is_guest:
        request.session.pop(GUEST_KEY, None)
    else:
        get_adapter().logout(request)

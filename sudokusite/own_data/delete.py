"""Deletes a player, with their account if they have one."""

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.api import WAITS
from accounts.models import Player, User
from accounts.players import GUEST_KEY
from core.refusals import Invalid, TooManyRequests
from solves.models import Attempt, Challenge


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


@transaction.atomic
def delete_player(player: Player) -> None:
    """Ranks are counted and never stored, so the others' are right once the best times are gone.

    The locks wait for a finish or a save in flight, whose rows then go with the rest. One that
    comes later finds no player or no attempt, and is refused.
    """
    for rows in (
        Player.objects.filter(pk=player.pk),
        Attempt.objects.filter(player=player),
        Challenge.objects.filter(attempt__player=player),
    ):
        list(rows.select_for_update(of=("self",)).order_by("pk").only("pk"))
    Player.objects.filter(pk=player.pk).delete()
    if player.user_id is not None:
        User.objects.filter(pk=player.user_id).delete()


def forget_session(request: HttpRequest, player: Player) -> None:
    if player.is_guest:
        request.session.pop(GUEST_KEY, None)
    else:
        get_adapter().logout(request)

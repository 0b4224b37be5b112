"""Banning a player, and making one choose a new name. Neither deletes anything."""

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.locks import lock_clubs_and_contests
from accounts.models import Player, User
from accounts.signals import listing_changed
from core.jobs import short_write
from core.refusals import Forbidden, NotAuthenticated, Refusal


class StaffProtected(Forbidden):
    code = "staff_protected"
    detail = _("A member of staff cannot be banned or made to choose a new name.")


class NoAccount(Refusal):
    status = 409
    code = "no_account"
    detail = _("This player has no account: they are a guest, or have deleted it.")


@short_write()
def set_banned(player: Player, *, banned: bool) -> bool:
    """Whether this changed anything. The lock waits for a finish in flight, which then goes too."""
    _lock_account(player, refuse_staff=banned)
    if player.banned == banned:
        return False
    lock_clubs_and_contests(player.pk)
    player.banned = banned
    player.save(update_fields=["banned"])
    listing_changed.send(Player, player=player, ban_changed=True)
    return True


@short_write()
def set_must_rename(player: Player, *, must: bool) -> bool:
    """Whether this changed anything."""
    _lock_account(player, refuse_staff=must)
    if player.must_rename == must:
        return False
    player.must_rename = must
    player.save(update_fields=["must_rename"])
    return True


def _lock_account(player: Player, *, refuse_staff: bool) -> None:
    """Undoing refuses nobody, or a banned player who joined the staff would stay banned."""
    try:
        player.lock()
    except NotAuthenticated:
        raise NoAccount from None
    account = User.objects.filter(player=player)
    if not account.exists():
        raise NoAccount
    if refuse_staff and account.filter(Q(is_staff=True) | Q(is_superuser=True)).exists():
        raise StaffProtected

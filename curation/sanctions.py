"""What a curator does to a player or a solve: a ban, a new name, a verdict, trust."""

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from accounts.signals import listing_changed
from contests.access import lock_clubs_and_contests
from core.jobs import short_write
from core.refusals import Forbidden, NotAuthenticated, Refusal
from solves.models import Attempt, ModerationStatus
from solves.signals import solves_changed

APPROVALS_FOR_TRUST = 3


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


@short_write()
def review_solve(attempt: Attempt, review: ModerationStatus) -> None:
    attempt.player.lock()
    lock_clubs_and_contests(attempt.player_id)
    solve = Attempt.objects.solved().filter(pk=attempt.pk)
    changed = solve.exclude(review=review).update(review=review)
    if changed and review == ModerationStatus.APPROVED and _earns_trust(attempt):
        set_trusted(attempt.player, trusted=True)
    solves_changed.send(Player, player=attempt.player, solve_ids=[attempt.pk])


def _earns_trust(approved: Attempt) -> bool:
    """Every third one does, so that the very next approval does not restore a withdrawn trust."""
    solves = Attempt.objects.solved().filter(
        player=approved.player, review=ModerationStatus.APPROVED
    )
    ids = list(solves.exclude(held_reason="").values_list("pk", flat=True))
    return approved.pk in ids and len(ids) % APPROVALS_FOR_TRUST == 0


@short_write()
def set_trusted(player: Player, *, trusted: bool) -> None:
    """It bears on later solves. Those that are held already still wait for a decision."""
    player.lock()
    player.trusted = trusted
    player.save(update_fields=["trusted"])


@short_write()
def set_off_leaderboards(player: Player, *, off: bool) -> None:
    player.lock()
    player.off_leaderboards = off
    player.save(update_fields=["off_leaderboards"])
    solves_changed.send(Player, player=player, solve_ids=[])

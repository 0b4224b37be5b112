"""A curator's decisions about a solve and its player. Each can be undone."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from core.jobs import short_write
from core.refusals import NotAuthenticated
from core.sentences import pack
from core.stale_forms import Snapshot, what_happened
from curation import moderation
from curation.curators import DECIDE_SOLVES, MODERATE, YOUR_OWN, Recusal
from curation.models import Report
from curation.sanctions import review_solve, set_trusted
from solves.models import Attempt, ModerationStatus
from solves.templatetags.attempts import clock

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

DECIDED = (ModerationStatus.APPROVED, ModerationStatus.REJECTED)
GONE = _("that solve has been deleted, or has moved to an account, since you loaded the page.")


class Decision(NamedTuple):
    entry: str  # its code in the history
    rule: Callable[[Attempt], None]
    notice: "StrOrPromise" = ""  # to the curator who made it


def _undo(solve: Attempt) -> None:
    review_solve(solve, ModerationStatus.HELD if solve.held_reason else ModerationStatus.NONE)


def _trust(solve: Attempt) -> None:
    """Whoever vouches for the player vouches for the solve that they are looking at."""
    set_trusted(solve.player, trusted=True)
    if solve.review not in DECIDED:
        review_solve(solve, ModerationStatus.APPROVED)


DECISIONS = {
    "approve": Decision(
        "approved",
        lambda solve: review_solve(solve, ModerationStatus.APPROVED),
        _("Approved: the solve by %(player)s."),
    ),
    "reject": Decision(
        "rejected",
        lambda solve: review_solve(solve, ModerationStatus.REJECTED),
        _("Rejected: the solve by %(player)s."),
    ),
    "undo": Decision(
        "undone",
        _undo,
        _("Undid the decision: the solve by %(player)s."),
    ),
    "trust": Decision(
        "trusted",
        _trust,
        _("Trusted the player: %(player)s."),
    ),
    "distrust": Decision(
        "distrusted",
        lambda solve: set_trusted(solve.player, trusted=False),
        _("Stopped trusting the player: %(player)s."),
    ),
}
# `curation.moderation` makes these, and writes their history.
BANS = ("ban", "unban")
MODERATION_NOTICES = {
    "ban": _("Banned the player: %(player)s."),
    "unban": _("Lifted the ban: %(player)s."),
    "unlist": _("Took the player off the leaderboards: %(player)s."),
    "relist": _("Put the player back on the leaderboards: %(player)s."),
}
ABOUT_THE_PLAYER = ("trust", "distrust", *MODERATION_NOTICES)
REVIEW_AFTER = {"approve": ModerationStatus.APPROVED, "reject": ModerationStatus.REJECTED}
# These rest on the solve as the page showed it, although they are about its player.
JUDGING_THE_SOLVE = ("trust", "ban")


@short_write()
def decide(user: User, solve: Attempt, name: str, shown: Snapshot) -> str | None:
    """Makes the decision, or returns why it made none."""
    player = solve.player
    try:
        player.lock()
        player.refresh_from_db(fields=["trusted", "banned"])
        solve.refresh_from_db(fields=["review"])
    except (NotAuthenticated, Attempt.DoesNotExist):
        return str(GONE)
    if solve in Recusal(user, DECIDE_SOLVES):
        obstacle: str | None = str(YOUR_OWN)
    elif name not in ABOUT_THE_PLAYER:
        obstacle = _obstacle_of_solve(solve, name, shown)
    elif name in JUDGING_THE_SOLVE and shown.changed_fields(solve):
        obstacle = _what_happened(solve)
    else:
        obstacle = _obstacle_of_player(player, name)
    if obstacle:
        return obstacle
    if name in BANS:
        return moderation.ban(user, player, banned=name == "ban")
    if name in MODERATION_NOTICES:
        return moderation.unlist(user, player, off=name == "unlist")
    _carry_out(user, solve, name)
    return None


def notice_of(name: str, player: Player) -> str:
    notice = MODERATION_NOTICES[name] if name in MODERATION_NOTICES else DECISIONS[name].notice
    return str(notice) % {"player": player}


def _carry_out(user: User, solve: Attempt, name: str) -> None:
    """Leaves the solve and its player as they now are."""
    was_trusted, was_approved = solve.player.trusted, solve.review == ModerationStatus.APPROVED
    DECISIONS[name].rule(solve)
    solve.player.refresh_from_db(fields=["trusted"])
    solve.review = Attempt.objects.values_list("review", flat=True).get(pk=solve.pk)
    is_accepted = name in ("approve", "trust") and solve.review == ModerationStatus.APPROVED
    if is_accepted and solve not in Recusal(user, MODERATE):
        # Whoever accepts a time has answered its report.
        reported = Report.objects.waiting().filter(solve=solve)
        reported.update(outcome=Report.Outcome.DISMISSED, settled_at=timezone.now())
    about = solve.player if name in ("trust", "distrust") else solve
    _record(user, about, DECISIONS[name].entry)
    if name == "trust" and solve.review == ModerationStatus.APPROVED and not was_approved:
        _record(user, solve, DECISIONS["approve"].entry)
    if name == "approve" and solve.player.trusted and not was_trusted:
        _record(user, solve.player, "trusted_by_approvals")


def _record(user: User, row: Attempt | Player, code: str) -> None:
    # A solve's name in the history has no words, so that it reads the same in every language.
    with translation.override(None):
        name = f"{row.game.code} {clock(row.clock_ms)}" if isinstance(row, Attempt) else str(row)
        LogEntry.objects.create(
            user=user,
            content_type=ContentType.objects.get_for_model(row),
            object_id=str(row.pk),
            object_repr=name,
            action_flag=CHANGE,
            change_message=pack(code, {}),
        )


def _obstacle_of_player(player: Player, name: str) -> str | None:
    """The button itself says which of the two states its page showed."""
    obstacles = {
        "trust": (player.trusted, _("%(player)s is trusted already.")),
        "distrust": (not player.trusted, _("%(player)s is not trusted.")),
    }
    if name == "trust" and player.banned:
        return gettext("%(player)s is banned. Lift the ban first.") % {"player": player}
    applies, why = obstacles.get(name, (False, ""))
    return str(why) % {"player": player} if applies else None


def _obstacle_of_solve(solve: Attempt, name: str, shown: Snapshot) -> str | None:
    is_decided, names = solve.review in DECIDED, {"player": solve.player}
    # Only someone who has seen a decision may overrule it.
    overrules_unseen = is_decided and name != "undo" and not shown.includes(solve)
    if overrules_unseen or shown.changed_fields(solve):
        return _what_happened(solve)
    if name == "undo" and not is_decided:
        return gettext("the solve by %(player)s has no decision to undo.") % names
    if solve.review != REVIEW_AFTER.get(name):
        return None
    if name == "approve":
        return gettext("the solve by %(player)s is approved already.") % names
    return gettext("the solve by %(player)s is rejected already.") % names


def _what_happened(solve: Attempt) -> str:
    states: dict[str, str] = {
        ModerationStatus.APPROVED: gettext("approved"),
        ModerationStatus.REJECTED: gettext("rejected"),
    }
    subject = gettext("the solve by %(player)s") % {"player": solve.player}
    return what_happened(solve, subject, states.get(solve.review, gettext("undecided")))

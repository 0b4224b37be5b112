"""A curator's decisions about a solve and its player. Each can be undone."""

from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.contenttypes.models import ContentType
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import Player, User
from core.jobs import short_write
from core.refusals import NotAuthenticated
from core.sentences import pack
from core.stale_forms import Snapshot, what_happened
from curation import moderation
from curation.curators import DECIDE_SOLVES, MODERATE, YOUR_OWN, Recusal
from curation.history import record
from curation.models import Report
from curation.sanctions import review_solve, set_trusted
from solves.models import Attempt, ModerationStatus
from solves.templatetags.attempts import clock

DECIDED = (ModerationStatus.APPROVED, ModerationStatus.REJECTED)
GONE = _("that solve has been deleted, or has moved to an account, since you loaded the page.")
# Each decision, and its notice to the curator who made it.
DECISIONS = {
    "approve": _("Approved: the solve by %(player)s."),
    "reject": _("Rejected: the solve by %(player)s."),
    "undo": _("Undid the decision: the solve by %(player)s."),
    "trust": _("Trusted the player: %(player)s."),
    "distrust": _("Stopped trusting the player: %(player)s."),
    "ban": _("Banned the player: %(player)s."),
    "unban": _("Lifted the ban: %(player)s."),
    "unlist": _("Took the player off the leaderboards: %(player)s."),
    "relist": _("Put the player back on the leaderboards: %(player)s."),
}
BANS = ("ban", "unban")
ABOUT_THE_SOLVE = ("approve", "reject", "undo")
# These rest on the solve as the page showed it, although they are about its player.
JUDGING_THE_SOLVE = ("trust", "ban")


@short_write()
def decide(user: User, solve: Attempt, name: str, shown: Snapshot) -> str | None:
    """Makes the decision, or returns why it made none."""
    player = solve.player
    try:
        player.lock()
        solve.refresh_from_db(fields=["review"])
    except (NotAuthenticated, Attempt.DoesNotExist):
        return str(GONE)
    if solve in Recusal(user, DECIDE_SOLVES):
        obstacle: str | None = str(YOUR_OWN)
    elif name in ABOUT_THE_SOLVE:
        obstacle = _obstacle_of_solve(solve, name, shown)
    elif name in JUDGING_THE_SOLVE and shown.changed_fields(solve):
        obstacle = _what_happened(solve)
    else:
        obstacle = _obstacle_of_player(player, name)
    if obstacle:
        return obstacle
    if name in BANS:
        return moderation.ban(user, player, banned=name == "ban")
    if name in ("unlist", "relist"):
        return moderation.unlist(user, player, off=name == "unlist")
    _carry_out(user, solve, name)
    return None


def _carry_out(user: User, solve: Attempt, name: str) -> None:
    player = solve.player
    if name == "approve":
        was_trusted = player.trusted
        _review(user, solve, ModerationStatus.APPROVED, "approved")
        if player.trusted and not was_trusted:
            record(user, [player], "trusted_by_approvals")
    elif name == "reject":
        _review(user, solve, ModerationStatus.REJECTED, "rejected")
    elif name == "undo":
        before = ModerationStatus.HELD if solve.held_reason else ModerationStatus.NONE
        _review(user, solve, before, "undone")
    else:
        set_trusted(player, trusted=name == "trust")
        record(user, [player], "trusted" if player.trusted else "distrusted")
        # Whoever vouches for the player vouches for the solve that they are looking at.
        if player.trusted and solve.review not in DECIDED:
            _review(user, solve, ModerationStatus.APPROVED, "approved")
    is_accepted = name in ("approve", "trust") and solve.review == ModerationStatus.APPROVED
    if is_accepted and solve not in Recusal(user, MODERATE):
        # Whoever accepts a time has answered its report.
        Report.objects.filter(solve=solve).settle(Report.Outcome.DISMISSED)


def _review(user: User, solve: Attempt, review: ModerationStatus, code: str) -> None:
    review_solve(solve, review)
    solve.review = review
    LogEntry.objects.create(
        user=user,
        content_type=ContentType.objects.get_for_model(solve),
        object_id=str(solve.pk),
        # It has no words, so that it reads the same in every language.
        object_repr=f"{solve.game.code} {clock(solve.clock_ms)}",
        action_flag=CHANGE,
        change_message=pack(code, {}),
    )


def _obstacle_of_player(player: Player, name: str) -> str | None:
    """The button itself says which of the two states its page showed."""
    if name == "trust" and player.banned:
        return gettext("%(player)s is banned. Lift the ban first.") % {"player": player}
    if name == "trust" and player.trusted:
        return gettext("%(player)s is trusted already.") % {"player": player}
    if name == "distrust" and not player.trusted:
        return gettext("%(player)s is not trusted.") % {"player": player}
    return None


def _obstacle_of_solve(solve: Attempt, name: str, shown: Snapshot) -> str | None:
    is_decided, names = solve.review in DECIDED, {"player": solve.player}
    # Only someone who has seen a decision may overrule it.
    overrules_unseen = is_decided and name != "undo" and not shown.includes(solve)
    if overrules_unseen or shown.changed_fields(solve):
        return _what_happened(solve)
    if name == "undo" and not is_decided:
        return gettext("the solve by %(player)s has no decision to undo.") % names
    if name == "approve" and solve.review == ModerationStatus.APPROVED:
        return gettext("the solve by %(player)s is approved already.") % names
    if name == "reject" and solve.review == ModerationStatus.REJECTED:
        return gettext("the solve by %(player)s is rejected already.") % names
    return None


def _what_happened(solve: Attempt) -> str:
    states: dict[str, str] = {
        ModerationStatus.APPROVED: gettext("approved"),
        ModerationStatus.REJECTED: gettext("rejected"),
    }
    subject = gettext("the solve by %(player)s") % {"player": solve.player}
    return what_happened(solve, subject, states.get(solve.review, gettext("undecided")))

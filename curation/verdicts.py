"""A curator's decisions about a solve and its player. Each can be undone."""

from collections.abc import Callable
from typing import NamedTuple

from django.contrib.admin.models import CHANGE, LogEntry

from accounts.models import User
from core.jobs import short_write
from core.refusals import NotAuthenticated
from curation.stale import Shown, what_happened
from solves.models import Attempt, Review
from solves.play.review import review_solve, set_off_leaderboards

DECIDED = (Review.APPROVED, Review.REJECTED)
GONE = "that solve has been deleted, or has moved to an account, since you loaded the page."


class Decision(NamedTuple):
    label: str  # on its button
    entry: str  # in the history
    rule: Callable[[Attempt], None]


def _undo(solve: Attempt) -> None:
    review_solve(solve, Review.HELD if solve.held_reason else Review.NONE)


DECISIONS = {
    "approve": Decision("Approve", "Approved", lambda solve: review_solve(solve, Review.APPROVED)),
    "reject": Decision("Reject", "Rejected", lambda solve: review_solve(solve, Review.REJECTED)),
    "undo": Decision("Undo", "Undid the decision", _undo),
    "unlist": Decision(
        "Take player off leaderboards",
        "Took the player off the leaderboards",
        lambda solve: set_off_leaderboards(solve.player, off=True),
    ),
    "relist": Decision(
        "Put player back",
        "Put the player back on the leaderboards",
        lambda solve: set_off_leaderboards(solve.player, off=False),
    ),
}
ABOUT_THE_PLAYER = ("unlist", "relist")
REVIEW_AFTER = {"approve": Review.APPROVED, "reject": Review.REJECTED}


@short_write()
def decide(user: User, solve: Attempt, name: str, shown: Shown) -> str | None:
    """Makes the decision, or returns why it made none."""
    try:
        solve.player.lock()
        solve.refresh_from_db(fields=["review"])
    except (NotAuthenticated, Attempt.DoesNotExist):
        return GONE
    if name in ABOUT_THE_PLAYER:
        obstacle = _obstacle_of_player(solve, off=name == "unlist")
    else:
        obstacle = _obstacle_of_solve(solve, name, shown)
    if obstacle is None:
        DECISIONS[name].rule(solve)
        LogEntry.objects.log_actions(user.pk, [solve], CHANGE, f"{DECISIONS[name].entry}.")
    return obstacle


def _obstacle_of_player(solve: Attempt, *, off: bool) -> str | None:
    """The button itself says which of the two states its page showed."""
    if solve.player.off_leaderboards != off:
        return None
    return f"{solve.player} is {'off' if off else 'on'} the leaderboards already."


def _obstacle_of_solve(solve: Attempt, name: str, shown: Shown) -> str | None:
    subject, is_decided = f"the solve by {solve.player}", solve.review in DECIDED
    # Only someone who has seen a decision may overrule it.
    overrules_unseen = is_decided and name != "undo" and not shown.includes(solve)
    if overrules_unseen or shown.is_outdated(solve):
        return what_happened(solve, subject, solve.review if is_decided else "undecided")
    if name == "undo" and not is_decided:
        return f"{subject} has no decision to undo."
    if solve.review == REVIEW_AFTER.get(name):
        return f"{subject} is {solve.review} already."
    return None

"""The ways in which the rules of play say no."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from core.refusals import NotFound, Refusal
from solves.models import Attempt
from solves.state import describe_uncounted


class UnknownAttempt(NotFound):
    code = "unknown_attempt"
    detail = _(
        "We cannot find that game of yours. If you started it with an account, log in. "
        "If you started it as a guest, move the guest’s games on your account page."
    )


class WrongBoard(Refusal):
    code = "wrong_board"
    detail = _("The board is not the answer.")


class NotInContest(Refusal):
    status = 409
    code = "not_in_contest"
    detail = _("A contest has no pauses, hints, checks or relaxed play.")


class Conflict(Refusal):
    """The attempt is not as the sender thought, so the reply says how it is."""

    status = 409

    def __init__(self, attempt: Attempt) -> None:
        super().__init__()
        self.attempt = attempt

    def extra(self) -> dict[str, Any]:
        return {"attempt": describe_uncounted(self.attempt)}


class StaleRevision(Conflict):
    code = "stale_revision"
    detail = _("The game has changed since that revision.")


class Paused(Conflict):
    code = "paused"
    detail = _("The game is paused. Resume it first.")


class AttemptOver(Conflict):
    code = "attempt_over"
    detail = _("This game is already over.")


class AlreadyRight(Conflict):
    code = "already_right"
    detail = _("The board is complete and needs no help. Finish the game.")


class LateFinish(Conflict):
    code = "late_finish"
    detail = _("The finish arrived late. Keep the site’s time, or your own time, unranked.")

    def __init__(self, attempt: Attempt, late_ms: int) -> None:
        super().__init__(attempt)
        self.late_ms = late_ms

    def extra(self) -> dict[str, Any]:
        return {**super().extra(), "late_ms": self.late_ms}

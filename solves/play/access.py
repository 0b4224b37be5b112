"""Finds a player's own attempt."""

from django.db.models import QuerySet

from accounts.models import Player
from core.prepared import Prepared, Slot
from solves.models import Attempt, Source
from solves.play.deadline import close_overdue
from solves.refusals import AttemptOver, NotInContest, UnknownAttempt

LARGEST_ID = 2**63 - 1  # The ORM finds nothing for a larger one, but a prepared query would fail.


def _own() -> QuerySet[Attempt]:
    return Attempt.objects.select_related("game").filter(pk=Slot("id"), player=Slot("player"))


_READ = Prepared(_own)
_LOCK = Prepared(lambda: _own().select_for_update(of=("self",), no_key=True))


def own_attempt(player: Player | None, attempt_id: int, *, lock: bool = False) -> Attempt:
    if player is None or attempt_id > LARGEST_ID:
        raise UnknownAttempt
    attempt = (_LOCK if lock else _READ).first(id=attempt_id, player=player.pk)
    if attempt is None:
        raise UnknownAttempt
    attempt.player = player
    close_overdue([attempt])
    return attempt


def refuse_in_contest(attempt: Attempt) -> None:
    if attempt.source == Source.CONTEST:
        raise NotInContest


def lock_open_attempt(player: Player, attempt_id: int) -> Attempt:
    attempt = own_attempt(player, attempt_id, lock=True)
    if not attempt.is_open:
        raise AttemptOver(attempt)
    return attempt

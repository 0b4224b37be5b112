"""What differs for an attempt in a contest: its refusals, and its closing at the contest's end.

No job runs at the end, so whoever first reads an attempt closes it, as of the moment of the end.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Value
from django.db.models.functions import Concat, Trim
from django.utils import timezone

from games.models import Game
from solves.logs import compact_later
from solves.models import (
    MILLISECOND,
    Attempt,
    AttemptQuerySet,
    HistoryPage,
    Source,
    Status,
    Unranked,
)
from solves.refusals import NotInContest


def close_overdue(attempts: Iterable[Attempt]) -> None:
    """Brings rows that were just read up to date. It costs nothing outside a contest."""
    for attempt in attempts:
        if attempt.source == Source.CONTEST and attempt.is_open and not attempt.game.in_contest:
            # Only this one: the caller may hold its lock, and must not wait for the others'.
            _close(Attempt.objects.filter(pk=attempt.pk), attempt.game)
            game = attempt.game
            attempt.refresh_from_db()
            attempt.game = game


def close_overdue_at(game: Game) -> None:
    if game.closed_until and not game.in_contest:
        game.end_reservation()
        _close(Attempt.objects.filter(game=game), game)


def close_all_overdue() -> None:
    """For contests that everyone has walked away from."""
    left_open = Attempt.objects.open().filter(source=Source.CONTEST)
    ended = Game.objects.filter(closed_until__lte=timezone.now())
    for game in ended.filter(Exists(left_open.filter(game=OuterRef("pk")))):
        close_overdue_at(game)
    ended.filter(status=Game.Status.RESERVED).update(status=Game.Status.UNLISTED)


@transaction.atomic
def _close(attempts: AttemptQuerySet, game: Game) -> None:
    """The locks wait for a finish that arrived in time, which then stands."""
    end = game.closed_until or timezone.now()
    waiting = attempts.open().filter(source=Source.CONTEST).order_by("pk")
    starts = dict(waiting.select_for_update(no_key=True).values_list("pk", "started_at"))
    if not starts:
        return
    # They all have the same start.
    elapsed_ms = max(0, (end - min(starts.values())) // MILLISECOND)
    HistoryPage.objects.filter(attempt__in=starts).delete()
    compact_later(min(starts), max(starts))
    Attempt.objects.filter(pk__in=starts).update(
        status=Status.GIVEN_UP,
        # This reason comes first, since it tells these attempts from those that were given up.
        unranked_reason=Unranked.TIME_UP,
        later_reasons=Trim(Concat(F("unranked_reason"), Value(" "), F("later_reasons"))),
        history=None,
        clock_ms=elapsed_ms,
        reported_ms=elapsed_ms,
        clock_at=end,
        finished_at=end,
    )


def refuse_in_contest(attempt: Attempt) -> None:
    if attempt.source == Source.CONTEST:
        raise NotInContest


def drop_twin(spare_id: int, kept_id: int | None) -> None:
    """Closes the lesser of a merged player's two attempts in a running contest.

    Both clocks began together, so the kept one takes the rank, whichever was opened first.
    """
    now = timezone.now()
    spare = Attempt.objects.open().filter(pk=spare_id)
    had_rank = spare.filter(unranked_reason="").exists()
    spare.update(unranked_reason=Unranked.REPLACED)
    spare.update(status=Status.GIVEN_UP, finished_at=now, clock_ms=F("reported_ms"), history=None)
    HistoryPage.objects.filter(attempt=spare_id).delete()
    compact_later(spare_id, spare_id)
    if had_rank and kept_id:
        kept = Attempt.objects.open().filter(pk=kept_id, unranked_reason=Unranked.SEEN)
        kept.update(unranked_reason="")

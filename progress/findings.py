"""Keeps what a review teaches: times by technique for the curator, missed steps for drills."""

from collections import defaultdict

from django.db import transaction
from django.utils import timezone

from games.engine.drills import position_in_game
from games.engine.grid import BLANK
from games.engine.hindsight import step_to_find
from games.engine.hint import Deduction
from games.engine.techniques import TECHNIQUES
from games.models import Daily, Variant
from progress.models import MissedStep
from progress.reviews import GameReview, review_of
from ratings.models import TechniqueTimes
from solves.models import Attempt

# Reviewing takes CPU from play, so a busy site reviews only a sample unasked.
LATEST = 200
UNASKED_AT_A_TIME = 20


def record(attempt: Attempt, review: GameReview) -> None:
    """Only the first call for an attempt stores anything."""
    if TechniqueTimes.objects.filter(attempt=attempt).exists():
        return
    unaided_ms: dict[str, list[int]] = defaultdict(list)
    # Release 1.0.0 did not record when help was used, so such an attempt's times say nothing.
    steps = review.steps if review.help_known else ()
    for step in steps:
        if not step.helped:
            unaided_ms[step.technique].append(step.ms)
    helped = sorted({name for ms in attempt.help_ms for name in _wanted_at(ms, attempt, review)})
    with transaction.atomic():
        # The lock keeps out a deletion, and the row says whose the attempt is after a merge.
        current = Attempt.objects.select_for_update().filter(pk=attempt.pk).first()
        if current is None:
            return
        _times, is_new = TechniqueTimes.objects.get_or_create(
            attempt=current, defaults={"unaided_ms": unaided_ms, "helped": helped}
        )
        if is_new:
            current.game = attempt.game
            keep(current, review)


def _wanted_at(asked_ms: int, attempt: Attempt, review: GameReview) -> set[str]:
    """The techniques that help at this time was for: none, if it only showed a wrong digit."""
    made = (one for one in review.mistakes if one.at_ms <= asked_ms)
    if any(not one.mended or asked_ms < one.at_ms + one.stood_ms for one in made):
        return set()
    if later := [step for step in review.steps if step.at_ms > asked_ms]:
        return {step.technique for step in later if step.at_ms == later[0].at_ms}
    # They gave up, so no digit tells.
    answer = attempt.game.answer
    if not review.log_complete or attempt.board == answer:
        return set()
    pairs = zip(attempt.board, answer, strict=True)
    grid = "".join(one if one == right else BLANK for one, right in pairs)
    found = step_to_find(grid, answer, attempt.game.geometry)
    return {found.step.technique} if isinstance(found, Deduction) else set()


def record_unasked() -> None:
    """Reviews some of the latest attempts, so that the times are not only those of the curious."""
    latest = list(Attempt.objects.order_by("-pk").values_list("pk", flat=True)[:LATEST])
    done = TechniqueTimes.objects.filter(attempt__in=latest).values("attempt")
    waiting = Attempt.objects.over().filter(pk__in=latest).exclude(pk__in=done)
    # A review of an attempt that was given up would tell its player which digits were right.
    waiting = waiting.exclude(game__closed_until__gt=timezone.now())
    for attempt in waiting.select_related("game").order_by("-pk")[:UNASKED_AT_A_TIME]:
        record(attempt, review_of(attempt))


def keep(attempt: Attempt, review: GameReview) -> None:
    """They are the attempt's player's, whoever opens the review. A second call adds nothing.

    The caller holds the attempt's lock, so that it cannot be deleted meanwhile.
    """
    # A drill's board is classic, where a step of another variant may not hold.
    if attempt.game.variant != Variant.CLASSIC:
        return
    if attempt.is_open or not review.stalls or Daily.objects.filter(game=attempt.game).exists():
        return
    positions = (
        position_in_game(attempt.game.puzzle, stall.grid, stall.technique)
        for stall in review.stalls
        if stall.technique and stall.technique in TECHNIQUES
    )
    missed = [
        MissedStep(
            attempt=attempt, technique=one.technique, grid=one.grid, candidates=one.candidates
        )
        for one in positions
        if one
    ]
    MissedStep.objects.bulk_create(missed, ignore_conflicts=True)

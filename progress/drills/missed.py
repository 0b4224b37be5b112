"""Keeps the steps that a player missed in a game, so that they come back as drills."""

from games.engine.drills import position_in_game
from games.engine.techniques import TECHNIQUES
from games.models import Daily, Variant
from progress.models import MissedStep
from progress.reviews.analysis import GameReview
from solves.models import Attempt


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

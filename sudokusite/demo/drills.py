"""Reviews of some made-up games, and made-up rounds of drills for their players."""

from collections.abc import Iterable
from datetime import datetime
from random import Random

from django.db.models import Exists, OuterRef

from games.engine.drills import ELIMINATE, PLACE, drill_position, first_step
from games.engine.techniques import TECHNIQUES
from games.models import LevelName
from progress.models import DRILLS_A_ROUND, Drill, DrillOutcome, DrillRound
from progress.reviews.analysis import review_of
from progress.reviews.record import record
from solves.models import Attempt, Batch

REVIEWS_A_LEVEL = 6
HELPED_A_LEVEL = 2
SHARE_RIGHT = 0.7


def review_games() -> list[Attempt]:
    """This also keeps their missed steps, and the times that the curator's dashboard shows."""
    has_log = Exists(Batch.objects.filter(attempt=OuterRef("pk")))
    latest = Attempt.objects.solved().filter(has_log).select_related("game").order_by("-pk")
    reviewed = []
    for level in LevelName:
        helped = list(latest.filter(level=level, helped=True)[:HELPED_A_LEVEL])
        unaided = latest.filter(level=level, helped=False)[: REVIEWS_A_LEVEL - len(helped)]
        reviewed += [*helped, *unaided]
    for attempt in reviewed:
        record(attempt, review_of(attempt))
    return reviewed


def play_drills(attempts: Iterable[Attempt], random: Random) -> None:
    """After each game, its player drills the hardest technique that it needed."""
    for attempt in attempts:
        if attempt.game.hardest in TECHNIQUES:
            when = attempt.active_at
            played = DrillRound.objects.create(
                player_id=attempt.player_id,
                technique=attempt.game.hardest,
                started_at=when,
                finished_at=when,
            )
            numbers = range(1, DRILLS_A_ROUND + 1)
            Drill.objects.bulk_create(_drill(played, number, when, random) for number in numbers)


def _drill(played: DrillRound, number: int, when: datetime, random: Random) -> Drill:
    position = drill_position(played.technique, random.getrandbits(32))
    step = first_step(position)
    cell, digit = (step.placements or step.eliminations)[0]
    answer = {"kind": PLACE if step.placements else ELIMINATE, "cell": cell, "digit": digit}
    is_right = random.random() < SHARE_RIGHT
    return Drill(
        round=played,
        number=number,
        puzzle=position.puzzle,
        grid=position.grid,
        candidates=position.candidates,
        outcome=DrillOutcome.RIGHT if is_right else DrillOutcome.SHOWN,
        answer=answer if is_right else None,
        served_at=when,
        answered_at=when,
    )

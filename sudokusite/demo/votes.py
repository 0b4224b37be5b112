"""Made-up votes, which lean the way that the voter's own time went."""

from random import Random

from ratings.belief import to_log
from ratings.known import load_statistics
from ratings.models import Verdict, Vote
from solves.models import Attempt, Status, Unranked
from sudokusite.demo.plays import VARIANT_PACES

LATEST_ATTEMPTS = 50_000
SHARE_WHO_VOTE = 0.25
# In log time, either side of what is usual at the level.
FEELS_RIGHT = 0.5


def cast_votes(random: Random) -> None:
    curve = load_statistics("classic").curve
    first_goes = Attempt.objects.over().exclude(unranked_reason=Unranked.SEEN).order_by("-pk")
    rows = first_goes.values_list(
        "player", "game", "variant", "level", "status", "clock_ms", "active_at"
    )
    votes = []
    for player_id, game_id, variant, level, status, clock_ms, ended in rows[:LATEST_ATTEMPTS]:
        if random.random() >= SHARE_WHO_VOTE:
            continue
        as_classic_ms = round(clock_ms / VARIANT_PACES.get(variant, 1))
        felt = to_log(as_classic_ms) - curve.of_level(level) + random.gauss(0, 0.2)
        if status == Status.GIVEN_UP or felt > FEELS_RIGHT:
            verdict = Verdict.TOO_HARD
        else:
            verdict = Verdict.TOO_EASY if felt < -FEELS_RIGHT else Verdict.RIGHT
        votes.append(Vote(player_id=player_id, game_id=game_id, verdict=verdict, created_at=ended))
    Vote.objects.bulk_create(votes, batch_size=1000)

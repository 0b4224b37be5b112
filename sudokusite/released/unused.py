"""Released names that the site itself no longer uses."""

from ratings.votes import verdicts_of
from solves.models import Attempt


def verdict_on(attempt: Attempt) -> str | None:
    return verdicts_of(attempt.player_id, attempt.game_id).first()

"""What a finished attempt amounts to."""

from dataclasses import dataclass

from leaderboards.keys import Period, game_key, level_key
from leaderboards.standings import Place, Standings, place_of, standings
from solves.models import Attempt
from solves.statistics import LevelFigures, figures_by_level


@dataclass(frozen=True)
class Summary:
    attempt: Attempt
    figures: LevelFigures
    on_game: Standings
    on_level: Place | None

    @property
    def is_personal_best(self) -> bool:
        return self.attempt.counts and self.attempt.clock_ms == self.figures.best_ms


def summary_of(attempt: Attempt) -> Summary:
    player, level = attempt.player, attempt.level_id
    return Summary(
        attempt=attempt,
        figures=figures_by_level(player)[level],
        on_game=standings(game_key(attempt.game_id), player),
        on_level=place_of(level_key(level, Period.ALL, attempt.day), player),
    )

"""What a collection's owner sees: how many played each game from its link, and who."""

from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from accounts.models import Player, shown
from core.paging import Page, take_page
from game_collections.models import Collection, Play
from game_collections.playing import Row
from solves.models import Status

SOLVED = Q(attempt__status=Status.SOLVED)


class Tally(NamedTuple):
    started: int
    solved: int


NOBODY = Tally(0, 0)


def _others_plays(collection: Collection) -> QuerySet[Play]:
    """First goes at the games that it still holds."""
    plays = collection.plays.filter(
        shown("attempt__player__"),
        attempt__second_go=False,
        attempt__game__in=collection.items.values("game"),
    )
    return plays.exclude(attempt__player=collection.owner_id)


def tallies(collection: Collection) -> dict[int, Tally]:
    """By a game's id."""
    counts = _others_plays(collection).values_list("attempt__game")
    rows = counts.annotate(started=Count("pk"), solved=Count("pk", filter=SOLVED))
    return {game_id: Tally(started, solved) for game_id, started, solved in rows}


@dataclass(frozen=True)
class Solver:
    player: Player
    rows: list[Row]  # the games that they have started

    @property
    def solved(self) -> int:
        return sum(row.is_solved for row in self.rows)


def solvers_of(collection: Collection, number: int) -> Page[Solver]:
    """For its owner. Whoever has solved most comes first, and then whoever played last."""
    plays = _others_plays(collection).filter(anonymous=False)
    ranked = plays.values_list("attempt__player").annotate(
        solved=Count("pk", filter=SOLVED), latest=Max("pk")
    )
    page = take_page(ranked.order_by("-solved", "-latest"), number)
    numbered = {game.pk: (at, game) for at, game in enumerate(collection.games(), 1)}
    solvers: dict[int, Solver] = {}
    ids = [row[0] for row in page.items]
    for play in plays.filter(attempt__player__in=ids).select_related("attempt__player__user"):
        attempt = play.attempt
        if place := numbered.get(attempt.game_id):
            solver = solvers.setdefault(attempt.player_id, Solver(attempt.player, []))
            solver.rows.append(Row(*place, attempt))
    for solver in solvers.values():
        solver.rows.sort(key=lambda row: row.number)
    return Page([solvers[pk] for pk in ids if pk in solvers], page.number, page.has_next)

"""Keeps stored games' grades and levels equal to the engine and the site's rules."""

from collections.abc import Iterator, Sequence
from itertools import islice

from django.db.models import Q, QuerySet
from django.utils import timezone

from core.jobs import finish_all, short_write
from games.engine.generator import VERSION
from games.engine.grader import grade_proper
from games.engine.levels import LevelRules
from games.engine.parallel import parallel_map
from games.engine.techniques import TECHNIQUES
from games.models import Daily, Game
from games.stock import move_games, site_rules

CHUNK = 500
GRADES_A_WRITE = 100


def regrade(games: QuerySet[Game]) -> Iterator[int]:
    """Grades the games afresh, yielding how many each chunk held. Then call `relevel`."""
    rows = list(games.values_list("pk", "puzzle"))
    graded = zip(rows, parallel_map(grade_proper, [puzzle for _pk, puzzle in rows]), strict=True)
    while chunk := list(islice(graded, GRADES_A_WRITE)):
        updates = [
            Game(pk=pk, score=grade.score, hardest=grade.hardest, grader_version=VERSION)
            for (pk, _puzzle), grade in chunk
        ]
        with short_write():
            Game.objects.bulk_update(updates, ["score", "hardest", "grader_version"])
        yield len(chunk)


def misplaced(rules: Sequence[LevelRules]) -> dict[str, QuerySet[Game]]:
    """By level, the games that these rules would move there.

    A curator's choice stands, and today's and future dailies keep the level of their day.
    """
    coming = Daily.objects.filter(date__gte=timezone.localdate()).values("game")
    remaining = Game.objects.reachable().filter(level_curated=False).exclude(pk__in=coming)
    moves: dict[str, QuerySet[Game]] = {}
    for level in rules[:-1]:
        moves[level.name] = remaining.filter(_admitted_by(level)).exclude(level=level.name)
        remaining = remaining.exclude(_admitted_by(level))
    moves[rules[-1].name] = remaining.exclude(level=rules[-1].name)
    return moves


def relevel() -> int:
    """Moves games to the level that the site's rules give them, and returns how many."""
    moved = 0
    for level, games in misplaced(site_rules()).items():
        ids = list(games.values_list("pk", flat=True))
        for start in range(0, len(ids), CHUNK):
            move_games(ids[start : start + CHUNK], level, curated=False)
        moved += len(ids)
    finish_all()
    return moved


def _admitted_by(level: LevelRules) -> Q:
    """`LevelRules.admits`, for the database."""
    names = [name for name, technique in TECHNIQUES.items() if technique.tier <= level.tier]
    within = Q() if level.ceiling is None else Q(score__lte=level.ceiling)
    return Q(hardest__in=names) & within

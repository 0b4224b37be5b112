"""Keeps stored games' grades and levels equal to the engine and the site's rules."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from django.db.models import Q, QuerySet
from django.utils import timezone

from core.jobs import finish_all, short_write
from games.engine.assessment import OF_ANY_TIER, grade_stored, least_score_above
from games.engine.generator import VERSION
from games.engine.levels import LevelRules
from games.engine.parallel import parallel_map
from games.engine.techniques import ALL_TECHNIQUES
from games.models import Daily, Game, Variant
from games.stock import move_games, site_rules

CHUNK = 500
GRADES_A_WRITE = 100


def regrade(games: QuerySet[Game]) -> Iterator[int]:
    """Grades the games afresh, yielding how many each chunk held. Then call `relevel`."""
    rows = list(games.values_list("pk", "puzzle", "variant", "layout"))
    graded = zip(rows, parallel_map(grade_stored, [row[1:] for row in rows]), strict=True)
    while chunk := list(islice(graded, GRADES_A_WRITE)):
        updates = [
            Game(pk=row[0], score=grade.score, hardest=grade.hardest, grader_version=VERSION)
            for row, grade in chunk
        ]
        with short_write():
            Game.objects.bulk_update(updates, ["score", "hardest", "grader_version"])
        yield len(chunk)


def misplaced(rules: Sequence[LevelRules], variant: str) -> dict[str, QuerySet[Game]]:
    """By level, the variant's games that these rules would move there.

    A curator's choice stands, and today's and future dailies keep the level of their day.
    """
    coming = Daily.objects.filter(date__gte=timezone.localdate()).values("game")
    remaining = Game.objects.reachable().filter(variant=variant, level_curated=False)
    remaining = remaining.exclude(pk__in=coming)
    moves: dict[str, QuerySet[Game]] = {}
    for level in rules[:-1]:
        moves[level.name] = remaining.filter(_admitted_by(level)).exclude(level=level.name)
        remaining = remaining.exclude(_admitted_by(level))
    moves[rules[-1].name] = remaining.exclude(level=rules[-1].name)
    return moves


def relevel(variants: Iterable[str] = tuple(Variant.values)) -> int:
    """Moves games to the level that their variant's rules give them, and returns how many."""
    moved = 0
    for variant in variants:
        for level, games in misplaced(site_rules(variant), variant).items():
            ids = list(games.values_list("pk", flat=True))
            for start in range(0, len(ids), CHUNK):
                move_games(ids[start : start + CHUNK], level, curated=False)
            moved += len(ids)
    finish_all()
    return moved


def _admitted_by(level: LevelRules) -> Q:
    """`LevelRules.admits`, for the database."""
    names = [name for name, technique in ALL_TECHNIQUES.items() if technique.tier <= level.tier]
    within = Q() if level.ceiling is None else Q(score__lte=level.ceiling)
    if (limit := least_score_above(level.tier)) is not None:
        within &= ~Q(hardest=OF_ANY_TIER, score__gte=limit)
    return Q(hardest__in=names) & within

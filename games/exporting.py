"""Reads stored games for export."""

from collections.abc import Iterator

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from core.refusals import Refusal
from games.engine.formats.solo import write_id
from games.engine.formats.writers import FORMATS, Format, Record
from games.engine.geometry import geometry_of
from games.models import Game, Variant

BATCH = 1000
_COLUMNS = ("pk", "variant", "layout", "puzzle", "answer", "level", "score", "hardest", "code")


class CannotHoldVariant(Refusal):
    code = "cannot_hold_variant"
    detail = _("This format cannot hold these variants: %(variants)s. Choose JSON or Solo.")


class CannotHoldGame(Refusal):
    code = "cannot_hold_game"
    detail = _("A Solo game ID cannot describe the layout of game %(game)s. Choose JSON.")


def secrets_among(games: QuerySet[Game]) -> tuple[int, int]:
    """How many of these games are future dailies, and how many belong to unfinished contests."""
    secret = games.exclude(pk__in=Game.objects.reachable().values("pk"))
    in_contest = Game.objects.in_contest().values("pk")
    return secret.exclude(pk__in=in_contest).count(), secret.filter(pk__in=in_contest).count()


def check_format(form: Format, games: QuerySet[Game]) -> None:
    """Refuses, before anything is written, a format from which a game would not read back."""
    others = games.exclude(variant__in=form.variants).order_by()
    if lacking := set(others.values_list("variant", flat=True).distinct()):
        names = (str(variant.label) for variant in Variant if variant in lacking)
        raise CannotHoldVariant(variants=", ".join(names))
    if form is FORMATS["solo"]:
        for batch in record_batches(games.exclude(layout="")):
            for record in batch.values():
                if write_id(record.puzzle, record.geometry) is None:
                    raise CannotHoldGame(game=record.code)


def record_batches(games: QuerySet[Game]) -> Iterator[dict[int, Record]]:
    """By id, oldest first. A query a batch, so that a slow reader never holds the database."""
    rows = games.order_by("pk").values_list(*_COLUMNS)
    last = 0
    while batch := {
        pk: Record(puzzle, answer, level, score, hardest, code, geometry_of(variant, layout))
        for pk, variant, layout, puzzle, answer, level, score, hardest, code in (
            rows.filter(pk__gt=last)[:BATCH]
        )
    }:
        yield batch
        last = max(batch)

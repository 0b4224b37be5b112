"""The kinds of Sudoku as players meet them: their names, rules and levels."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from core.refusals import Invalid, NotFound
from games.engine.geometry import Geometry
from games.engine.levels import LEVELS_OF
from games.lookup import UnknownLevel, find_level
from games.models import LevelName, NoVariantDaily, Variant

# What a list takes in place of one variant.
ALL = "all"

RULES = {
    Variant.CLASSIC: _("Each row, column and box holds 1 to 9."),
    Variant.FOUR: _("Each row, column and box holds 1 to 4."),
    Variant.SIX: _("Each row, column and box holds 1 to 6."),
    Variant.DIAGONAL: _("Both long diagonals also hold 1 to 9."),
    Variant.JIGSAW: _("Each row, column and outlined piece holds 1 to 9."),
    Variant.KILLER: _("Each dashed cage adds up to its small number, with no digit twice."),
}


class UnknownVariant(NotFound):
    code = "unknown_variant"
    detail = _("There is no such variant. The variants are: %(variants)s.")


class LevelNotInVariant(UnknownLevel):
    detail = _("%(variant)s Sudoku has no such level. Its levels are: %(levels)s.")


def find_variant(name: object) -> Variant:
    """Whoever names none means classic."""
    if name is None or name == "":
        return Variant.CLASSIC
    if name not in Variant.values:
        raise UnknownVariant(variants=", ".join(Variant.values))
    return Variant(str(name))


def asked_variant(request: HttpRequest) -> Variant:
    """The one in the query, for what cannot mix variants."""
    return Variant(_asked(request, Variant.values, Variant.CLASSIC))


def listed_variant(request: HttpRequest, default: str = Variant.CLASSIC) -> str:
    """The one in the query, or `ALL`."""
    return _asked(request, [*Variant.values, ALL], default)


def _asked(request: HttpRequest, names: list[str], default: str) -> str:
    name = request.GET.get("variant") or default
    if name not in names:
        raise Invalid("variant", _("Must be one of: %(names)s."), names=", ".join(names))
    return name


def require_classic_daily(variant: str) -> None:
    if variant != Variant.CLASSIC:
        raise NoVariantDaily


def levels_of(variant: str) -> list[LevelName]:
    return [LevelName(name) for name in LEVELS_OF[variant]]


def find_level_of(variant: str, name: str) -> LevelName:
    if variant != Variant.CLASSIC and name not in LEVELS_OF[variant]:
        levels = ", ".join(LEVELS_OF[variant])
        raise LevelNotInVariant(variant=Variant(variant).label, levels=levels)
    return find_level(name)


def require_level_of(variant: str, level: str) -> None:
    """For a level that is a field or a filter, where a bad one is a 400."""
    if level not in LEVELS_OF[variant]:
        levels = ", ".join(LEVELS_OF[variant])
        label = Variant(variant).label
        raise Invalid("level", LevelNotInVariant.detail, variant=label, levels=levels)


def kind_label(variant: str, level: str) -> str:
    """Such as "Killer · Hard". Classic goes without saying."""
    level_label = str(LevelName(level).label)
    if variant == Variant.CLASSIC:
        return level_label
    return f"{Variant(variant).label} · {level_label}"


def shape_of(geometry: Geometry) -> dict[str, Any]:
    """The fields that tell a program or a page what to draw."""
    return {
        "variant": geometry.variant,
        "size": geometry.size,
        "regions": geometry.regions,
        "cages": [{"sum": cage.sum, "cells": list(cage.cells)} for cage in geometry.cages],
    }

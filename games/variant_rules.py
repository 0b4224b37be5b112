"""The rules of each level of a variant other than classic, whose rules are `Level` rows."""

from dataclasses import asdict
from typing import Any

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine import levels
from games.engine.levels import LevelRules, Tier
from games.models import Level, LevelName, Variant
from games.variants import kind_label

OTHER_VARIANTS = tuple(name for name in Variant.values if name != Variant.CLASSIC)


def _as_in_a_level(name: str) -> Any:
    """A copy of that field of `Level`, so that both kinds of rules have the same form."""
    field: Any = Level._meta.get_field(name)
    return field.clone()


class VariantLevel(models.Model):
    """Until a curator edits it, a row only shows the engine's rules, which a release may change."""

    key = models.CharField(primary_key=True, max_length=24, editable=False)
    variant = models.CharField(_("variant"), max_length=10, choices=Variant, editable=False)
    name = models.CharField(
        pgettext_lazy("of a level", "name"), max_length=10, choices=LevelName, editable=False
    )
    position = models.PositiveSmallIntegerField(editable=False)
    edited = models.BooleanField(_("changed by a curator"), default=False, editable=False)
    blanks = _as_in_a_level("blanks")
    tier = _as_in_a_level("tier")
    ceiling = _as_in_a_level("ceiling")
    min_score = _as_in_a_level("min_score")
    max_score = _as_in_a_level("max_score")
    symmetry = _as_in_a_level("symmetry")

    class Meta:
        verbose_name = _("level of a variant")
        verbose_name_plural = _("levels of variants")
        ordering = ("position",)

    def __str__(self) -> str:
        return kind_label(self.variant, self.name)

    def rules(self) -> LevelRules:
        return LevelRules(
            name=self.name,
            blanks=self.blanks,
            tier=Tier(self.tier),
            ceiling=self.ceiling,
            min_score=self.min_score,
            max_score=self.max_score,
            symmetry=self.symmetry,
        )


def rules_of(variant: str) -> tuple[LevelRules, ...]:
    """In rising order. A level that no curator has changed has the engine's rules."""
    if variant == Variant.CLASSIC:
        return tuple(level.rules() for level in Level.objects.all())
    rows = VariantLevel.objects.filter(variant=variant, edited=True)
    edited = {row.name: row.rules() for row in rows}
    return tuple(edited.get(level.name, level) for level in levels.RULES_OF[variant])


def fill_in_rows() -> None:
    """Gives the admin a row for every level, and brings the unedited ones up to date."""
    stored = VariantLevel.objects.in_bulk()
    defaults = [(name, level) for name in OTHER_VARIANTS for level in levels.RULES_OF[name]]
    missing = []
    for position, (variant, level) in enumerate(defaults):
        key = f"{variant}-{level.name}"
        if key not in stored:
            missing.append(VariantLevel(key, variant, position=position, **asdict(level)))
        elif not stored[key].edited and stored[key].rules() != level:
            VariantLevel.objects.filter(key=key, edited=False).update(**asdict(level))
    VariantLevel.objects.bulk_create(missing, ignore_conflicts=True)

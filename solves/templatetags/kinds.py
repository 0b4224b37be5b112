"""The names of all kinds of game, for a page that learns from a script which kind it shows."""

from django import template

from games.models import LevelName, Variant
from games.variants import kind_label, levels_of

register = template.Library()


@register.simple_tag
def kind_labels() -> dict[str, dict[str, str]]:
    return {
        variant: {level.value: kind_label(variant, level) for level in levels_of(variant)}
        for variant in Variant.values
    }


@register.simple_tag
def every_level() -> list[tuple[str, str]]:
    return [(level.value, str(level.label)) for level in LevelName]

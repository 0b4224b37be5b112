"""Tags for showing an attempt: its time, its kind of game, and what the viewer may see of it."""

from django import template
from django.utils.translation import ngettext

from accounts.models import Player
from accounts.players import current_player
from games.models import LevelName, Variant
from games.variants import kind_label, levels_of
from solves import visibility
from solves.models import Attempt

register = template.Library()
register.filter(kind_label)


@register.filter
def clock(elapsed_ms: int | str | None) -> str:
    """4:12 or 1:04:12, cut to whole seconds as the board's clock is; a dash for no time."""
    if not isinstance(elapsed_ms, int):
        return "–"
    minutes, seconds = divmod(elapsed_ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


@register.filter
def about(expected_ms: int, personal: bool = False) -> str:
    """`personal` says that the player's own solves have gone into the figure."""
    minutes = max(1, round(expected_ms / 60_000))
    if not personal:
        text = ngettext("About %(minutes)d minute", "About %(minutes)d minutes", minutes)
        return text % {"minutes": minutes}
    text = ngettext(
        "About %(minutes)d minute for you", "About %(minutes)d minutes for you", minutes
    )
    return text % {"minutes": minutes}


@register.simple_tag
def kind_labels() -> dict[str, dict[str, str]]:
    return {
        variant: {level.value: kind_label(variant, level) for level in levels_of(variant)}
        for variant in Variant.values
    }


@register.simple_tag
def every_level() -> list[tuple[str, str]]:
    return [(level.value, str(level.label)) for level in LevelName]


@register.simple_tag(takes_context=True)
def appearance(
    context: template.Context, player: Player, *, by_link: bool = False
) -> visibility.Appearance:
    return visibility.appearance_of(player, current_player(context["request"]), by_link=by_link)


@register.simple_tag(takes_context=True)
def unranked_message(context: template.Context, attempt: Attempt) -> str:
    return visibility.details_of(attempt, current_player(context["request"])).unranked_message


@register.simple_tag(takes_context=True)
def may_see_names(context: template.Context) -> bool:
    return visibility.may_see_names(current_player(context["request"]))

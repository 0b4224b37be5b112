from django import template
from django.utils.translation import ngettext

register = template.Library()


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

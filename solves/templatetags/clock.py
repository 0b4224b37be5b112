from django import template

register = template.Library()


@register.filter
def clock(elapsed_ms: int | str | None) -> str:
    """4:12 or 1:04:12, cut to whole seconds as the board's clock is; a dash for no time."""
    if not isinstance(elapsed_ms, int):
        return "–"
    minutes, seconds = divmod(elapsed_ms // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"

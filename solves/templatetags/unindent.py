"""A filter for the play page, whose first visit has a limit on its bytes."""

from django import template

register = template.Library()


@register.filter(is_safe=True)
def unindent(html: str) -> str:
    """Without indents and blank lines. A line break stays, so words stay apart."""
    return "\n".join(filter(None, (line.lstrip(" ") for line in html.split("\n"))))

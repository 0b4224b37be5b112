"""Choosing a variant by its picture. A picture is the same for all games, and gives none away."""

from typing import Any, NamedTuple

from django import template

from games.models import Variant
from games.variants import RULES

register = template.Library()


class Picture(NamedTuple):
    """SVG paths in a square of 36. They are part of a first visit, so they are kept short."""

    thin: str = ""
    thick: str = ""
    dashed: str = ""


THIRDS = "M12 0v36M24 0v36M0 12h36M0 24h36"
PICTURES: dict[str, Picture] = {
    Variant.CLASSIC: Picture(thick=THIRDS),
    Variant.FOUR: Picture("M9 0v36M27 0v36M0 9h36M0 27h36", "M18 0v36M0 18h36"),
    Variant.SIX: Picture(
        "M6 0v36M12 0v36M24 0v36M30 0v36M0 6h36M0 18h36M0 30h36", "M18 0v36M0 12h36M0 24h36"
    ),
    Variant.DIAGONAL: Picture(THIRDS, "M0 0l36 36M36 0L0 36"),
    Variant.JIGSAW: Picture(thick="M18 0v9h9v18h9M0 18h9V9h9M9 18h9v18M18 18h9"),
    Variant.KILLER: Picture(dashed="M14 5h17v10H15v16H5V14M21 21h10v10H21z"),
}
# Classic has its levels on the home page.
OTHERS = [(variant, PICTURES[variant]) for variant in Variant if variant != Variant.CLASSIC]


@register.inclusion_tag("front/variants/chooser.html")
def variant_chooser() -> dict[str, Any]:
    """A link to each variant's own page."""
    return {"variants": OTHERS}


@register.simple_tag
def variant_rules() -> list[tuple[Variant, str]]:
    """Each variant but classic, with its rule in a line."""
    return [(variant, str(RULES[variant])) for variant, _picture in OTHERS]


@register.inclusion_tag("front/variants/switch.html")
def variant_switch(current: str) -> dict[str, Any]:
    """Links to the same page with another `?variant=`."""
    return {"variants": PICTURES.items(), "current": current}


@register.inclusion_tag("front/variants/picture.html")
def variant_picture(variant: str) -> dict[str, Any]:
    return {"picture": PICTURES[variant]}

"""QR codes for pages."""

from functools import lru_cache

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


def qr_svg(url: str, label: str) -> SafeString:
    """Inline SVG that scales to its box. Black on white in either theme, for every scanner."""
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(_svg(url))
    )


@lru_cache(maxsize=256)
def _svg(url: str) -> str:
    code = segno.make(url, error="m", micro=False)
    return code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)

"""Absolute links and their QR codes, for sending to other people."""

from dataclasses import dataclass
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


@dataclass(frozen=True)
class Link:
    url: str

    @property
    def is_loopback(self) -> bool:
        """Whether it opens on this computer only."""
        host = urlsplit(self.url).hostname or ""
        try:
            address = ip_address(host)
        except ValueError:
            return host.rpartition(".")[2] == "localhost"
        return address.is_loopback or address.is_unspecified


def public_link(request: HttpRequest, path: str) -> Link:
    base: str = settings.SUDOKU_PUBLIC_URL
    return Link(base + path if base else request.build_absolute_uri(path))


def qr_svg(url: str, label: str) -> SafeString:
    """Inline SVG that scales to its box. Black on white in either theme, for every scanner."""
    return format_html(
        '<span class="qr" role="img" aria-label="{}">{}</span>', label, mark_safe(_svg(url))
    )


@lru_cache(maxsize=256)
def _svg(url: str) -> str:
    code = segno.make(url, error="m", micro=False)
    return code.svg_inline(omitsize=True, light="#fff", svgclass=None, lineclass=None)

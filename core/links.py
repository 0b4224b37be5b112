"""Absolute links, for sending to other people."""

from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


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

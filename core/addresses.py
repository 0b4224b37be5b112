"""Who a request comes from, for limits."""

from ipaddress import IPv4Address, IPv6Network, ip_address

from django.conf import settings
from django.http import HttpRequest
from rest_framework.request import Request


def network_of(request: HttpRequest | Request) -> str:
    """The client's address, or its /64 for IPv6, where one household has that many."""
    forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
    hops = [*forwarded, request.META.get("REMOTE_ADDR", "")]
    # Each of our proxies adds one address. Any before those are the client's own claim.
    for text in (hops[max(0, len(hops) - 1 - settings.SUDOKU_PROXIES)], hops[-1]):
        try:
            address = ip_address(text.strip())
        except ValueError:
            continue
        if isinstance(address, IPv4Address):
            return str(address)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return "unknown"

"""What `serve` prints once the site is up."""

import io
import sys

import segno
from django.conf import settings

from sudokusite.cli import command_name
from sudokusite.proxies import PROXIES_NOT_SET
from sudokusite.server.address import Address


def welcome(address: Address) -> str:
    local = address.from_this_machine().url
    return "\n".join(
        [
            f"The site is running at {local}",
            "",
            *_phone_lines(address),
            *_warnings(address),
            "",
            f"To make an admin: {command_name()} createsuperuser",
            f"Then log in at {_public_url() or local}admin/",
            "",
            f"The site's files are in {settings.DATA_DIR}",
            "Press Ctrl+C to stop.",
        ]
    )


def _warnings(address: Address) -> list[str]:
    if settings.SECURE_SSL_REDIRECT and not settings.SUDOKU_PROXIES:
        return ["", f"Players cannot get in yet. {PROXIES_NOT_SET}"]
    if not settings.SECURE_SSL_REDIRECT and not address.ip.is_loopback:
        return ["", "Passwords cross the network unencrypted. Use HTTPS unless you trust it."]
    return []


def _public_url() -> str:
    return f"{settings.SUDOKU_PUBLIC_URL}/" if settings.SUDOKU_PUBLIC_URL else ""


def _phone_lines(address: Address) -> list[str]:
    if public := _public_url():
        return [f"Players reach it at {public}", _qr_code(public)]
    if address.ip.is_loopback:
        port = "" if address.port == 8000 else f" --port {address.port}"
        return [
            "Only this computer can reach it. To play on a phone on the same network, start with:",
            f"  {command_name()} serve --host 0.0.0.0{port}",
        ]
    urls = [reachable.url for reachable in address.from_the_network()]
    if not urls:
        return ["This computer is on no network, so a phone cannot reach it yet."]
    return [
        f"On a phone on the same network, open {urls[0]} or scan this:",
        _qr_code(urls[0]),
        *(f"If that fails, try {url}" for url in urls[1:]),
    ]


def _qr_code(url: str) -> str:
    drawing = io.StringIO()
    # The compact form is drawn with block characters, which older encodings lack.
    compact = (sys.stdout.encoding or "").lower().startswith("utf")
    segno.make_qr(url).terminal(drawing, compact=compact, border=2)
    return drawing.getvalue().rstrip("\n")

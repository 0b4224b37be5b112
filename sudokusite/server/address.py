"""Where the server listens, how others reach it, and what `serve` prints of that."""

import errno
import io
import re
import socket
import sys
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address

import psutil
import segno
from django.conf import settings
from django.core.management import CommandError

from sudokusite.cli import command_name
from sudokusite.proxies import PROXIES_NOT_SET

# Containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
VIRTUAL_INTERFACES = (
    *("br-", "bridge", "cni", "docker", "lxc", "lxd", "podman", "vbox", "veth", "virbr", "vmnet"),
    *("ipsec", "ppp", "tap", "tun", "utun", "vmenet", "vnic", "wg", "zt"),
)
# Windows names an adapter in words, which may be anywhere in the name.
VIRTUAL_WORDS = re.compile(
    "virtual|vmware|host-only|hyper-v|wsl|default switch|docker|loopback|bluetooth|vpn|tunnel"
    "|wireguard|wintun|tailscale|zerotier|hamachi|nordlynx|mullvad|anyconnect|warp"
)
# Windows often calls such an adapter just "Ethernet 2". These begin the hardware addresses that
# VirtualBox, VMware and OpenVPN give the host's side.
VIRTUAL_HARDWARE = ("0a:00:27", "00:50:56:c0", "00:ff:")
# VirtualBox's own network, and the range that Tailscale and some other VPNs use.
VIRTUAL_NETWORKS = (IPv4Network("192.168.56.0/24"), IPv4Network("100.64.0.0/10"))
BIND_ADVICE = {
    errno.EADDRINUSE: "the port is in use. Stop what is using it, or choose another with --port",
    errno.EACCES: "this user may not use that port. Choose one above 1023 with --port",
    errno.EADDRNOTAVAIL: "that is not an address of this machine. Try --host 0.0.0.0",
}


@dataclass(frozen=True)
class Address:
    ip: IPv4Address | IPv6Address
    port: int

    @property
    def url(self) -> str:
        host = f"[{self.ip}]" if self.ip.version == 6 else self.ip
        return f"http://{host}:{self.port}/"

    def from_this_machine(self) -> "Address":
        if not self.ip.is_unspecified:
            return self
        return Address(ip_address("::1" if self.ip.version == 6 else "127.0.0.1"), self.port)

    def from_the_network(self) -> list["Address"]:
        """The addresses that other devices can try, the likeliest first."""
        if self.ip.is_unspecified:
            return [Address(ip, self.port) for ip in network_ips()]
        return [] if self.ip.is_loopback else [self]


def free_address(host: str, port: int) -> Address:
    """Resolve the address, and refuse it if something listens there.

    granian sets SO_REUSEPORT, so left alone it would share the port with another running site.
    """
    try:
        family, kind, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family, kind) as probe:
            if sys.platform != "win32":  # There, this option lets two servers take one port.
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
            ip, port = probe.getsockname()[:2]
    except (OSError, UnicodeError) as error:
        cause = BIND_ADVICE.get(getattr(error, "errno", 0), error)
        raise CommandError(f"Cannot listen on {host} port {port}: {cause}.") from error
    return Address(ip_address(ip), port)


def network_ips() -> list[IPv4Address]:
    """This machine's addresses, read from its interfaces, so that nothing is sent anywhere."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = []
    for name, entries in psutil.net_if_addrs().items():
        hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        ips = [IPv4Address(entry.address) for entry in entries if entry.family == socket.AF_INET]
        if name in running:
            found += [(_doubts(name, hardware, ip), ip) for ip in ips]
    found.sort(key=lambda pair: pair[0])
    return [ip for _, ip in found if not (ip.is_loopback or ip.is_link_local)]


def _doubts(name: str, hardware: str, ip: IPv4Address) -> tuple[bool, ...]:
    """Reasons to think that a phone cannot reach this address, the weightiest first."""
    name, hardware = name.lower(), hardware.lower().replace("-", ":")
    # With an external switch, Hyper-V moves the real network to an adapter of this name too.
    is_switch = name.startswith("vethernet")
    is_virtual = (
        (name.startswith(VIRTUAL_INTERFACES) and not is_switch)
        or VIRTUAL_WORDS.search(name) is not None
        or hardware.startswith(VIRTUAL_HARDWARE)
    )
    return (
        is_virtual,
        any(ip in network for network in VIRTUAL_NETWORKS),
        not hardware,  # A tunnel has none, whatever its user has named it.
        ip.packed[-1] == 1,  # On a real network that is the router, and on a virtual one the host.
        is_switch,
        not str(ip).startswith("192.168."),
    )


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

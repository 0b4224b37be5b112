"""Where the server listens, and how others reach it."""

import errno
import socket
import sys
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address

import psutil
from django.core.management import CommandError

# Containers, virtual machines and tunnels, which a phone on the Wi-Fi cannot reach.
VIRTUAL_INTERFACES = ("br-", "bridge", "docker", "tun", "utun", "vbox", "veth", "virbr", "vmnet")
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
    found = [
        (name.lower().startswith(VIRTUAL_INTERFACES), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], not str(pair[1]).startswith("192.168.")))
    return [ip for _, ip in found if not (ip.is_loopback or ip.is_link_local)]

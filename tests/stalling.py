"""Clients that lose their signal in the middle of a request to a server on loopback."""

import socket

from tests.servers import PATIENCE_SECONDS


def begin_request(port, method, path, headers=None, sent=b""):
    """Gives the open connection, having sent the headers and `sent`."""
    client = socket.socket()
    client.settimeout(PATIENCE_SECONDS)
    # As on a phone. Over loopback the system would take megabytes that nobody reads.
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
    client.connect(("127.0.0.1", port))
    fields = {"Host": f"127.0.0.1:{port}"} | (headers or {})
    lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
    client.sendall("\r\n".join([*lines, "", ""]).encode() + sent)
    return client


def stall_upload(port, path, length=200, headers=None):
    """Sends half of a body."""
    fields = {"Content-Type": "application/json", "Content-Length": length} | (headers or {})
    return begin_request(port, "POST", path, fields, b" " * (length // 2))

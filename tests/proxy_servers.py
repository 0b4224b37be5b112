"""The real nginx and Caddy, on the blocks in docs/hosting.md, moved to loopback and plain HTTP."""

import os
import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.programs import find_program
from tests.servers import PATIENCE_SECONDS, ROOT, free_port, wait_until

NGINX_FRAME = """
daemon off;
master_process off;
pid nginx.pid;
error_log stderr;
events {{ worker_connections 1000; }}
http {{
    access_log /dev/stderr;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    {block}
}}
"""


@contextmanager
def behind(proxy, site_port, log_file=None):
    """Gives the port of "nginx" or "caddy" in front of the site, or the site's own for None."""
    if proxy is None:
        yield site_port
        return
    port = free_port()
    with TemporaryDirectory(prefix="sudokusite-proxy-") as scratch:
        folder = Path(scratch)
        arguments = {"nginx": _set_up_nginx, "caddy": _set_up_caddy}[proxy](folder, port, site_port)
        homes = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], scratch)
        log_file = log_file or folder / "log"
        with log_file.open("ab") as log:
            process = subprocess.Popen(
                [find_program(proxy), *arguments], env=os.environ | homes, stdout=log, stderr=log
            )
        try:
            wait_until(lambda: process.poll() is not None or _is_open(port))
            assert process.poll() is None, log_file.read_text()
            yield port
        finally:
            process.kill()
            process.wait(PATIENCE_SECONDS)


def _set_up_nginx(folder, port, site_port):
    block = _documented_block("nginx", site_port)
    block = re.sub(r"(?m)^ *(listen|ssl_).*\n", "", block)
    block = _replace(block, "server {", f"server {{ listen 127.0.0.1:{port};")
    (folder / "nginx.conf").write_text(NGINX_FRAME.format(block=block))
    return ["-p", folder, "-e", "stderr", "-c", folder / "nginx.conf"]


def _set_up_caddy(folder, port, site_port):
    block = _documented_block("caddyfile", site_port)
    block = _replace(block, "servers {", "admin off\nauto_https off\nservers {")
    block = _replace(block, "sudoku.example.org {", f"http://:{port} {{\nbind 127.0.0.1")
    (folder / "Caddyfile").write_text(block)
    return ["run", "--adapter", "caddyfile", "--config", folder / "Caddyfile"]


def _documented_block(language, site_port):
    page = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8")
    (block,) = re.findall(rf"(?s)```{language}\n(.*?)```", page)
    return _replace(block, "127.0.0.1:8000", f"127.0.0.1:{site_port}")


def _replace(block, old, new):
    """Fails if the page has changed, rather than run a proxy on a real address."""
    assert block.count(old) == 1, f"The documented block should hold {old!r} once."
    return block.replace(old, new)


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

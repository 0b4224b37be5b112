"""The real nginx and Caddy, on the files in deploy/, moved to loopback and plain HTTP."""

import os
import re
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.programs import find_program
from tests.servers import PATIENCE_SECONDS, ROOT, free_port, wait_until

# What nginx would otherwise keep under /var. The log is there for the file to turn off.
NGINX_PATHS = """
access_log /dev/stderr;
client_body_temp_path body;
proxy_temp_path proxy;
fastcgi_temp_path fastcgi;
uwsgi_temp_path uwsgi;
scgi_temp_path scgi;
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
    text = _deployed("nginx.conf", site_port)
    text = re.sub(r"(?m)^ *(listen|ssl_).*\n", "", text)
    text = _replace(text, "server {", f"server {{ listen 127.0.0.1:{port};")
    text = _replace(text, "http {", "http {" + NGINX_PATHS)
    text = _replace(text, "/run/nginx.pid", "nginx.pid")
    text = _replace(text, "/var/log/nginx/error.log", "stderr")
    (folder / "nginx.conf").write_text(f"daemon off;\nmaster_process off;\n{text}")
    return ["-p", folder, "-e", "stderr", "-c", folder / "nginx.conf"]


def _set_up_caddy(folder, port, site_port):
    text = _deployed("Caddyfile", site_port)
    text = _replace(text, "servers {", "admin off\nauto_https off\nservers {")
    text = _replace(text, "{$DOMAIN:sudoku.example.org} {", f"http://:{port} {{\nbind 127.0.0.1")
    text = _replace(text, "$UPSTREAM:", "$NEVER_SET:")
    (folder / "Caddyfile").write_text(text)
    return ["run", "--adapter", "caddyfile", "--config", folder / "Caddyfile"]


def _deployed(name, site_port):
    text = (ROOT / "deploy" / name).read_text(encoding="utf-8")
    return _replace(text, "127.0.0.1:8000", f"127.0.0.1:{site_port}")


def _replace(text, old, new):
    """Fails if the file has changed, rather than run a proxy on a real address."""
    assert text.count(old) == 1, f"The proxy's file should hold {old!r} once."
    return text.replace(old, new)


def _is_open(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

"""A proxy and the settings disagree: the site works, or the log names the setting."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib import reload
from ipaddress import ip_address
from threading import Barrier, Thread

import pytest
from django.test import Client
from granian.http import HTTP1Settings

from sudokusite import proxies
from sudokusite.server.address import Address, welcome
from tests.proxy_servers import behind
from tests.servers import PATIENCE_SECONDS, ROOT, free_port

TOKEN = "c" * 32
each_proxy = pytest.mark.parametrize(
    "proxy", [pytest.param(name, marks=pytest.mark.needs(name)) for name in ("nginx", "caddy")]
)


def start_game(**headers):
    browser = Client(enforce_csrf_checks=True)
    browser.cookies["csrftoken"] = TOKEN
    headers = {"X-CSRFToken": TOKEN} | headers
    return browser.post("/api/v1/attempts/", {"level": "easy"}, "application/json", headers=headers)


@pytest.mark.parametrize(
    ("origin", "advice"), [("null", "Referrer-Policy"), ("https://testserver", "SUDOKU_PUBLIC_URL")]
)
def test_a_changed_origin_passes_on_the_browsers_word_or_is_logged(db, caplog, origin, advice):
    assert start_game(origin=origin, sec_fetch_site="same-origin").status_code == 201
    assert advice not in caplog.text
    assert start_game(origin=origin).status_code == 403
    assert advice in caplog.text
    for elsewhere in ("same-site", "cross-site"):
        assert start_game(origin=origin, sec_fetch_site=elsewhere).status_code == 403


def test_the_browsers_word_does_not_replace_the_token(db):
    assert start_game(sec_fetch_site="same-origin", **{"X-CSRFToken": "d" * 32}).status_code == 403


@pytest.mark.parametrize(("declared", "warnings"), [(0, 1), (1, 0)])
def test_ignored_forwarding_headers_are_logged_once(
    db, client, caplog, settings, declared, warnings
):
    reload(proxies)  # As in a new process.
    settings.SUDOKU_PROXIES = declared
    for _ in range(2):
        assert client.get("/about/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 200
    assert caplog.text.count("SUDOKU_PROXIES is 0") == warnings


def test_the_welcome_says_when_passwords_cross_the_network_unencrypted(settings):
    on_network = Address(ip_address("192.168.1.20"), 8000)
    assert "unencrypted" in welcome(on_network)
    assert "unencrypted" not in welcome(Address(ip_address("127.0.0.1"), 8000))
    settings.SECURE_SSL_REDIRECT, settings.SUDOKU_PROXIES = True, 1
    assert "unencrypted" not in welcome(on_network)


@pytest.mark.slow
@each_proxy
def test_a_documented_proxy_logs_no_link_even_while_the_site_is_down(proxy, tmp_path):
    path, log = "/accounts/password/reset/MQ/secret/", tmp_path / "log"
    with (
        behind(proxy, free_port(), log) as port,
        closing(HTTPConnection("127.0.0.1", port, timeout=60)) as link,
    ):
        for _ in range(2):  # The first is in the log by the time that the second is answered.
            link.request("GET", path, headers={"Referer": path})
            with link.getresponse() as reply:
                assert (reply.status, reply.read().count(b"secret")) == (502, 0)
    assert "secret" not in log.read_text()


@pytest.mark.parametrize("name", ["Caddyfile", "nginx.conf"])
def test_a_proxy_drops_an_idle_connection_before_the_site_does(name):
    text = (ROOT / "deploy" / name).read_text("utf-8")
    (seconds,) = re.findall(r"keepalive(?:_timeout)? (\d+)s", text)
    assert int(seconds) * 1000 < HTTP1Settings().header_read_timeout


@pytest.mark.slow
@each_proxy
def test_a_proxy_keeps_its_connections_and_leaves_compression_to_the_site(proxy):
    at_once, seen = 40, []
    together = Barrier(at_once)

    class Site(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            seen.append((self.client_address, self.headers["Accept-Encoding"]))
            together.wait(PATIENCE_SECONDS)
            self.send_response_only(200)
            self.send_header("Content-Type", "text/html")
            self.send_header("Content-Length", "2000")
            self.end_headers()
            self.wfile.write(b"a" * 2000)

    def get(port, encoding):
        with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as link:
            link.putrequest("GET", "/", skip_accept_encoding=True)
            if encoding:
                link.putheader("Accept-Encoding", encoding)
            link.endheaders()
            return link.getresponse().read()

    with ThreadingHTTPServer(("127.0.0.1", 0), Site) as site, ThreadPoolExecutor(at_once) as pool:
        site.socket.listen(at_once)
        Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        with behind(proxy, site.server_port) as port:
            for encoding in (None, "gzip"):
                assert set(pool.map(get, [port] * at_once, [encoding] * at_once)) == {b"a" * 2000}
        site.shutdown()
    addresses, encodings = zip(*seen, strict=True)
    assert len(set(addresses)) == at_once
    assert set(encodings) == {None, "gzip"}

"""No client can hold the server, directly or behind the documented proxies."""

import hashlib
import json
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from http.client import HTTPConnection, HTTPResponse, IncompleteRead
from select import select

import pytest

from core.middleware import MAX_BODY_BYTES, MAX_UPLOAD_BYTES
from curation import importing
from tests.prepared_data import prepared_environment
from tests.proxy_servers import behind
from tests.servers import PATIENCE_SECONDS, Site, wait_until
from tests.stalling import begin_request, stall_upload

pytestmark = pytest.mark.slow

ECHO = "/api/v1/echo/"
UPLOAD = "/api/v1/upload/"
ENDLESS = "/download/1000000"
NGINX = pytest.param("nginx", marks=pytest.mark.needs("nginx"))
CADDY = pytest.param("caddy", marks=pytest.mark.needs("caddy"))
CHUNKED = {"Transfer-Encoding": "chunked"}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="This relies on Linux's sockets.")


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    """Starts a site that waits this many seconds for a client. They all share one database."""
    folder = tmp_path_factory.mktemp("slow-clients")
    with ExitStack() as stack:

        def start(patience):
            environment = prepared_environment(
                folder / "data",
                DJANGO_SETTINGS_MODULE="tests.hosting.impatient_site",
                SUDOKU_PROXIES="1",
                PATIENCE=str(patience),
            )
            site = Site(environment, folder / f"{patience}.log", ["--workers", "1"])
            stack.callback(site.stop)
            return site.wait_until_ready()

        yield start


@pytest.fixture(scope="module")
def site(start):
    """It outwaits the tests, so no time limit can be what frees it."""
    return start(10 * PATIENCE_SECONDS)


@pytest.fixture(scope="module")
def impatient_site(start):
    return start(1)


@pytest.fixture
def keep():
    """Keeps a connection or a proxy open until the test ends."""
    with ExitStack() as stack:
        yield stack.enter_context


def reply_to(client):
    response = HTTPResponse(client)
    response.begin()
    return response


def refusal_of(client):
    response = reply_to(client)
    return response.status, json.load(response)["code"]


def ask(port, path, body=None, headers=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("GET" if body is None else "POST", path, body, headers or {})
        return json.load(connection.getresponse())


def digest(body):
    return hashlib.sha256(body).hexdigest()


@pytest.mark.parametrize("proxy", [None, NGINX, CADDY])
def test_others_are_served_beside_stalled_uploads_and_downloads(site, proxy, keep):
    port = keep(behind(proxy, site.port))
    uploads = [keep(stall_upload(port, ECHO)) for _ in range(12)]
    for _ in range(12):
        assert reply_to(keep(begin_request(port, "GET", ENDLESS))).status == 200
    assert ask(port, ECHO, b"a save")["digest"] == digest(b"a save")

    uploads[0].sendall(b" " * 100)
    assert json.load(reply_to(uploads[0]))["digest"] == digest(b" " * 200)


@pytest.mark.parametrize("proxy", [None, NGINX])
def test_stalled_requests_time_out(impatient_site, proxy, keep):
    port = keep(behind(proxy, impatient_site.port))
    upload = keep(stall_upload(port, ECHO))
    page = keep(stall_upload(port, "/own/", headers={"Accept-Language": "zh-hans"}))
    download = reply_to(keep(begin_request(port, "GET", f"{ENDLESS}?name={proxy}")))

    assert refusal_of(upload) == (408, "body_incomplete")
    refused = reply_to(page)
    assert refused.status == 408
    assert 'lang="zh-hans"' in refused.read().decode()
    wait_until(lambda: f"Closed {proxy}." in impatient_site.output)
    with pytest.raises((IncompleteRead, ConnectionResetError)):
        download.read()


@linux_only
def test_a_stalled_download_loses_its_connection_without_reading_again(impatient_site, keep):
    client = keep(begin_request(impatient_site.port, "GET", ENDLESS))
    assert reply_to(client).status == 200
    (worker,) = impatient_site.process.children()
    address = client.getsockname()
    wait_until(lambda: all(one.raddr != address for one in worker.net_connections()))


def test_a_slow_upload_succeeds_while_it_moves_but_a_trickle_does_not(impatient_site, keep):
    length = {"Content-Length": 8 * 1000}
    moving, trickle = (keep(begin_request(impatient_site.port, "POST", ECHO, length)) for _ in "ab")
    for _ in range(8):
        time.sleep(0.25)  # The pace of the clients, which take twice the site's patience in all.
        moving.sendall(b"x" * 1000)
        if not select([trickle], [], [], 0)[0]:
            trickle.sendall(b"x")
    assert select([trickle], [], [], 0)[0]
    assert refusal_of(trickle) == (408, "body_incomplete")
    assert json.load(reply_to(moving))["digest"] == digest(b"x" * 8000)


@pytest.mark.parametrize(
    ("headers", "sent"), [({"Content-Length": 9}, b"half"), (CHUNKED, b"4\r\nhalf\r\n")]
)
def test_a_body_that_is_cut_short_reaches_no_view(site, keep, headers, sent):
    client = keep(begin_request(site.port, "POST", ECHO, headers, sent))
    client.shutdown(socket.SHUT_WR)
    assert b"digest" not in client.makefile("rb").read()


def test_a_chunked_body_may_fill_the_limit_and_no_more(site, keep):
    body = b"x" * MAX_BODY_BYTES
    assert ask(site.port, ECHO, iter([body[:9], body[9:]]))["digest"] == digest(body)
    unending = b"%x\r\n%sx" % (2 * MAX_BODY_BYTES, body)
    client = keep(begin_request(site.port, "POST", ECHO, CHUNKED, unending))
    assert refusal_of(client) == (413, "body_too_large")


@pytest.mark.parametrize(("path", "limit"), [(ECHO, MAX_BODY_BYTES), (UPLOAD, MAX_UPLOAD_BYTES)])
def test_too_great_a_length_is_refused_without_waiting_for_the_body(site, keep, path, limit):
    client = keep(begin_request(site.port, "POST", path, {"Content-Length": limit + 1}))
    response = reply_to(client)
    assert response.status == 413
    assert str(limit) in json.load(response)["detail"]


def test_stalled_large_uploads_fill_no_memory_and_make_room_for_a_moving_one(site, keep):
    (worker,) = site.process.children()
    ask(site.port, UPLOAD, b"warming up")
    before = worker.memory_info().rss
    stalled = [keep(stall_upload(site.port, UPLOAD, 8_000_000)) for _ in range(25)]
    assert refusal_of(stalled[0]) == (408, "body_incomplete")
    assert worker.memory_info().rss - before < 15_000_000  # They have sent 100 MB.

    largest = b"x" * (importing.MAX_BYTES + 65536)
    assert ask(site.port, UPLOAD, largest)["digest"] == digest(largest)


def test_downloads_arrive_whole_and_in_their_own_language_from_any_thread(site):
    def download(language):
        with site.get("/download/200", {"Accept-Language": language}) as response:
            return [line.decode().split() for line in response]

    languages = ["en", "zh-hans"] * 3
    with ThreadPoolExecutor(len(languages)) as pool:
        results = list(pool.map(download, languages))
    for language, lines in zip(languages, results, strict=True):
        assert [line[:2] for line in lines] == [[str(at), language] for at in range(200)]
    assert any(len({line[2] for line in lines}) > 1 for lines in results)


def test_a_download_ends_when_its_client_leaves(site):
    with begin_request(site.port, "GET", f"{ENDLESS}?name=left") as client:
        assert client.recv(1)
    wait_until(lambda: "Closed left." in site.output)


def test_a_download_that_fails_does_not_look_complete(site):
    with pytest.raises(IncompleteRead):
        site.get("/download/9?fail=5").read()


def test_the_address_and_repeated_headers_reach_the_site_as_sent(site, keep):
    path = f"{ECHO}%E6%95%B0%20%2541?q=%E7%8B%AC+1"
    client = keep(begin_request(site.port, "GET", path, {"Cookie": "a=1", "cookie": "b=2"}))
    seen = json.load(reply_to(client))
    assert (seen["rest"], seen["query"]) == ("数 %41", {"q": "独 1"})
    assert seen["cookies"] == {"a": "1", "b": "2"}


@pytest.mark.parametrize("proxy", [None, NGINX, CADDY])
def test_a_client_cannot_choose_its_address_or_scheme(site, proxy, keep):
    port = keep(behind(proxy, site.port))
    names = ["X_Forwarded_{}", "x-forwarded_{}", *(["X-Forwarded-{}"] if proxy else [])]
    for name in names:
        forged = {name.format("For"): "203.0.113.9", name.format("Proto"): "https"}
        seen = ask(port, ECHO, headers=forged)
        assert (seen["network"], seen["secure"]) == ("127.0.0.1", False)

"""A loopback proxy that makes a site slow, silent or broken, for its service worker too.

Playwright's routes and Chromium's throttling reach a page's own requests only.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

from playwright.sync_api import Page

NOT_PASSED_ON = {"connection", "content-length", "transfer-encoding"}
WORKER_IS_READY = """async () => {
    await navigator.serviceWorker.ready;
    while (navigator.serviceWorker.controller?.state !== "activated") {
        await new Promise((wake) => setTimeout(wake, 20));
    }
}"""


class Relay(ThreadingHTTPServer):
    """`fault` is "hang", "drop" or a status. `renamed` gives old words their new spelling."""

    request_queue_size = 128

    def __init__(self, site_port: int) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.site_port = site_port
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.delay: Callable[[str], float] = lambda _path: 0
        self.fault: str | int | None = None
        self.renamed: dict[str, str] = {}
        self.paths: list[str] = []
        self.closing = threading.Event()


class _Handler(BaseHTTPRequestHandler):
    server: Relay

    def relay(self) -> None:
        relay = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        relay.paths.append(self.path)
        time.sleep(relay.delay(self.path))
        if relay.fault == "hang":
            relay.closing.wait()
        elif isinstance(relay.fault, int):
            self.reply(relay.fault, [("Content-Type", "text/html")], b"The proxy's own page")
        elif any(old in self.path for old in relay.renamed):
            self.reply(404, [], b"")
        elif not relay.fault:
            self.pass_on(body)

    do_GET = do_HEAD = do_POST = relay  # noqa: N815

    def pass_on(self, body: bytes) -> None:
        renamed = self.server.renamed
        path, headers = self.path, dict(self.headers)
        for old, new in renamed.items():
            path = path.replace(new, old)
            headers |= {"Accept-Encoding": "identity", "If-None-Match": '"none"'}
        with closing(HTTPConnection("127.0.0.1", self.server.site_port)) as site:
            site.request(self.command, path, body, headers)
            response = site.getresponse()
            content, sent = response.read(), response.getheaders()
        for old, new in renamed.items():
            content = content.replace(old.encode(), new.encode())
            sent = [(name, value.replace(old, new)) for name, value in sent]
        self.reply(response.status, sent, content)

    def reply(self, status: int, headers: list[tuple[str, str]], content: bytes) -> None:
        # The browser may have given up on this request.
        with suppress(ConnectionError):
            self.send_response_only(status)
            for name, value in headers:
                if name.lower() not in NOT_PASSED_ON:
                    self.send_header(name, value)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

    def log_message(self, *_arguments: Any) -> None:
        pass


@contextmanager
def relay_to(site_port: int) -> Iterator[Relay]:
    with Relay(site_port) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield relay
        finally:
            relay.closing.set()
            relay.shutdown()


def wait_for_worker(page: Page) -> None:
    """Until a service worker has cached its release and controls the page."""
    page.wait_for_function("() => navigator.serviceWorker.controller")
    page.evaluate(WORKER_IS_READY)

"""The live server's site on a port of its own, which a test can close and open again."""

import socket
from contextlib import suppress
from threading import Event, Thread

from django.core.servers.basehttp import ThreadedWSGIServer
from django.test.testcases import QuietWSGIRequestHandler


class _Server(ThreadedWSGIServer):
    def process_request(self, request, client_address):
        self.accepted.append(request)
        super().process_request(request, client_address)

    def handle_error(self, request, client_address):
        """A request that is cut off by `stop` is no error."""


class StoppableServer:
    def __init__(self, live_server):
        self._live = live_server.thread
        self._port = 0
        self._server = None
        self.start()
        self.url = f"http://localhost:{self._port}"

    def start(self):
        self._server = _Server(
            ("127.0.0.1", self._port),
            QuietWSGIRequestHandler,
            connections_override=self._live.connections_override,
        )
        self._server.accepted, self._server.stopped = [], Event()
        self._server.set_app(self._live.httpd.get_app())
        self._port = self._server.server_address[1]
        Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    def lose_replies(self):
        """Until it is stopped, requests are served and their replies hang."""
        app, stopped = self._server.get_app(), self._server.stopped

        def hanging(environ, start_response):
            reply = app(environ, start_response)
            stopped.wait()
            return reply

        self._server.set_app(hanging)

    def stop(self):
        """Also cuts the connections that a browser keeps alive."""
        if server := self._server:
            self._server = None
            server.shutdown()
            server.server_close()
            for connection in server.accepted:
                with suppress(OSError):
                    connection.shutdown(socket.SHUT_RDWR)
            server.stopped.set()

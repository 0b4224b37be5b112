"""Uses up an address's budget, or keeps the gate for heavy work taken."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

from django.http import HttpResponse
from django.test import RequestFactory
from django.utils import timezone

from core import gate
from core.gate import GateMiddleware, take_turn
from tests.clock import at


@contextmanager
def spent(budget, address="127.0.0.1"):
    """The clock stands still meanwhile, and the window ends afterwards."""
    with at(timezone.now()):
        budget.spend(address, budget.most)
        yield
    budget.ends = 0


@contextmanager
def gate_taken(address="192.0.2.99"):
    has_turn, may_end = Event(), Event()

    def long_view(request):
        try:
            take_turn()
        finally:
            has_turn.set()
        may_end.wait()
        return HttpResponse()

    with ThreadPoolExecutor(1) as pool:
        request = RequestFactory().get("/", REMOTE_ADDR=address)
        work = pool.submit(GateMiddleware(long_view), request)
        has_turn.wait()
        try:
            yield
        finally:
            may_end.set()
        work.result()


@contextmanager
def busy_once(page, monkeypatch):
    """Keeps the gate taken until a browser's page has been refused a turn."""
    monkeypatch.setattr(gate, "MAX_WAIT_SECONDS", 0.01)
    with gate_taken(), page.expect_response(lambda reply: reply.status == 429):
        yield

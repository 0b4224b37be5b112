"""The gate for heavy work: one such request runs at a time in a process, and the rest queue.

Python runs one thread at a time, so a second heavy thread would gain nothing and slow every save.
Code that is about to spend much CPU calls `take_turn()`. From there to its end the request holds
the gate, and its CPU is charged to the budgets of its address and its visitor.
"""

import sys
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property
from secrets import token_hex
from typing import cast

from django.conf import settings
from django.db import connection
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from core.errors import in_visitors_language, respond
from core.limits import CPU_MS, VISITOR_CPU_MS, network_of
from core.middleware import MAX_BODY_BYTES, stated_length
from core.pace import crowding, seconds_queued, seconds_to_skip
from core.refusals import TooManyRequests

# Under the 15 s after which the site's scripts give up on a call.
MAX_WAIT_SECONDS = 10.0
MAX_QUEUED_SECONDS = 10.0
# A save that may wait gives way much sooner. Its moves go with the next, so no work piles up.
MAX_QUEUED_SECONDS_IF_MAY_WAIT = 2.0
RETRY_SECONDS = 2
# Long work lets others go first after this long.
SLICE_SECONDS = 0.1
# Whoever has worked least in the current period of this length goes next.
FAIR_SHARE_SECONDS = 10
MAX_WAITING = 512
MAX_WAITING_AT_AN_ADDRESS = 128
# For a server that cannot replace a thread that waits.
MAX_WAITING_IN_POOL = 2
# A save gives up the GIL at every query, and by default a heavy thread then keeps it for 5 ms.
SWITCH_SECONDS = 0.0005
# Reading a body of more than this is heavy work.
LARGE_BODY_BYTES = 64 * 1024
DOWNLOAD_PIECE_SECONDS = 0.02
# The key under which `serve` offers a function that takes the calling thread out of its pool.
LEAVE_POOL = "sudokusite.leave_pool"


class Busy(Exception):
    """No turn came in time. It is no `Refusal`, so that no view shows it as a fault in a form."""


class TryLater(TooManyRequests):
    """What `Busy` becomes where no page can ask again by itself."""

    code = "busy"
    detail = _("The site is busy. Try again in a moment.")


@dataclass(eq=False)
class Turn:
    """One request's dealings with the gate."""

    request: HttpRequest
    has_begun: bool = False
    is_ready: bool = False
    granted: threading.Event = field(default_factory=threading.Event)
    began_at: float = 0
    began_at_cpu: float = 0

    @cached_property
    def address(self) -> str:
        return network_of(self.request)

    @cached_property
    def visitor(self) -> str:
        """Tells apart those who share an address, with no query. One with no session is new."""
        session = self.request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        header = self.request.headers.get("Authorization", "")
        # Another scheme is a proxy's, whose password all may share.
        secret = header if header.lower().startswith("bearer") else session or token_hex()
        return salted_hmac(__name__, secret).hexdigest()

    def check_budgets(self) -> None:
        CPU_MS.check(self.address)
        VISITOR_CPU_MS.check(self.visitor)

    @property
    def is_curating(self) -> bool:
        """Filling the site's stock must not use up the budget of the curator's school."""
        user = getattr(self.request, "user", None)
        return self.request.path_info.startswith("/admin/") and bool(user and user.is_staff)


class Gate:
    """A lock with a fair queue: first among addresses, and then among an address's visitors."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.holder: Turn | None = None
        self.queue: list[Turn] = []
        self.period = 0.0
        self.worked: defaultdict[str, float] = defaultdict(float)
        self.usual_switch_seconds = sys.getswitchinterval()

    def enter(self, turn: Turn, delay: float, timeout: float | None) -> float:
        """Gives the seconds waited. Only a request's first entry can be refused."""
        asked_at = time.monotonic()
        with self.lock:
            # To wait in a transaction would keep its locks from whoever has the gate.
            if connection.in_atomic_block and (self.holder or delay):
                return 0
            if (self.holder or delay) and not turn.has_begun and self._is_full_for(turn):
                raise Busy
            turn.granted.clear()
            turn.is_ready = not delay
            self.queue.append(turn)
            self._pass_on()
            must_wait = self.holder is not turn
        if must_wait:
            self._wait(turn, delay, None if turn.has_begun else timeout)
        turn.has_begun = True
        turn.began_at, turn.began_at_cpu = time.monotonic(), time.thread_time()
        return turn.began_at - asked_at if must_wait else 0

    def leave(self, turn: Turn) -> None:
        if self.holder is not turn:
            return
        cpu_seconds = time.thread_time() - turn.began_at_cpu
        try:
            if not turn.is_curating:
                CPU_MS.spend(turn.address, 1000 * cpu_seconds)
                VISITOR_CPU_MS.spend(turn.visitor, 1000 * cpu_seconds)
        finally:
            with self.lock:
                now = time.monotonic()
                if now // FAIR_SHARE_SECONDS != self.period:
                    self.period = now // FAIR_SHARE_SECONDS
                    self.worked.clear()
                for who in (turn.address, turn.visitor):
                    self.worked[who] += now - turn.began_at
                self.holder = None
                self._pass_on()

    def _is_full_for(self, turn: Turn) -> bool:
        environ = turn.request.META
        if environ.get("wsgi.multithread") and LEAVE_POOL not in environ:
            return len(self.queue) >= MAX_WAITING_IN_POOL
        neighbours = sum(other.address == turn.address for other in self.queue)
        return len(self.queue) >= MAX_WAITING or neighbours >= MAX_WAITING_AT_AN_ADDRESS

    def _wait(self, turn: Turn, delay: float, timeout: float | None) -> None:
        try:
            # Whoever waits holds neither one of the server's few threads nor a connection.
            if leave_pool := turn.request.META.get(LEAVE_POOL):
                leave_pool()
                connection.close()
            time.sleep(delay)
            with self.lock:
                turn.is_ready = True
                self._pass_on()
            turn.granted.wait(timeout)
        finally:
            with self.lock:
                if self.holder is not turn:
                    self.queue.remove(turn)
        if self.holder is not turn:
            raise Busy

    def _pass_on(self) -> None:
        if self.holder:
            return
        self.holder = min(
            (turn for turn in self.queue if turn.is_ready),
            key=lambda turn: (self.worked[turn.address], self.worked[turn.visitor]),
            default=None,
        )
        sys.setswitchinterval(SWITCH_SECONDS if self.holder else self.usual_switch_seconds)
        if self.holder:
            self.queue.remove(self.holder)
            self.holder.granted.set()


_gate = Gate()
_current: ContextVar[Turn | None] = ContextVar("turn", default=None)


def take_turn(*, essential: bool = False, delay: float = 0) -> float:
    """Call this before heavy work, and again between the steps of long work, to let others in.

    Gives the seconds waited, in which another request may have done the same work. Raises `Busy`,
    or `TooManyRequests` if the budget is spent, so call it before changing anything. Only a full
    queue refuses what is `essential`. With a `delay`, the turn comes no sooner. Outside a request
    it does nothing.
    """
    turn = _current.get()
    if turn is None:
        return 0
    if _gate.holder is turn and not delay and time.monotonic() - turn.began_at < SLICE_SECONDS:
        return 0
    if not connection.in_atomic_block:
        _gate.leave(turn)
    if essential or turn.is_curating:
        return _gate.enter(turn, delay, timeout=None)
    turn.check_budgets()
    waited = _gate.enter(turn, delay, MAX_WAIT_SECONDS)
    # Those who went first may have spent it.
    turn.check_budgets()
    return waited


def try_turn() -> bool:
    """For heavy work that can be left out: takes a turn only if that means no wait or refusal."""
    if _gate.holder not in (None, _current.get()):
        return False
    try:
        take_turn()
    except (Busy, TooManyRequests):
        return False
    return True


class GateMiddleware:
    """Ends a request's turn, refuses one that has queued too long, and tells `core.pace` of it.

    It comes early, so that the turn covers compressing the reply, and a refusal costs little.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        began = time.monotonic() - seconds_queued(request)
        with _serving(Turn(request)) as turn:
            refusal = _refuse_if_stale(request) or _admit_large_body(request)
            response = refusal or self.get_response(request)
        if not turn.has_begun:  # Heavy work has its own queue.
            crowding.count(began, time.monotonic())
        if turn.has_begun and isinstance(response, StreamingHttpResponse):
            chunks = cast("Iterable[bytes]", response.streaming_content)
            response.streaming_content = _in_turns(turn, iter(chunks))
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _ask_to_wait(request) if isinstance(error, Busy) else None


def _refuse_if_stale(request: HttpRequest) -> HttpResponse | None:
    """Its sender will soon give up, and work done for nobody would keep the queue long."""
    may_wait = "HTTP_SUDOKU_MAY_WAIT" in request.META
    longest = MAX_QUEUED_SECONDS_IF_MAY_WAIT if may_wait else MAX_QUEUED_SECONDS
    if seconds_queued(request) <= longest:
        return None
    retry_seconds = seconds_to_skip() if may_wait else RETRY_SECONDS
    with in_visitors_language(request):
        response = respond(request, TryLater(retry_seconds))
    if request.method == "GET":  # A page then loads itself again.
        response["Refresh"] = RETRY_SECONDS
    return response


@contextmanager
def _serving(turn: Turn) -> Iterator[Turn]:
    token = _current.set(turn)
    try:
        yield turn
    finally:
        _current.reset(token)
        _gate.leave(turn)


def _admit_large_body(request: HttpRequest) -> HttpResponse | None:
    """Takes a turn for parsing it, or gives the refusal."""
    if not LARGE_BODY_BYTES < stated_length(request) <= MAX_BODY_BYTES:
        return None
    # First, since some servers hand over a request while its client is still sending.
    _body = request.body
    with in_visitors_language(request):
        try:
            take_turn()
        except Busy:
            return respond(request, TryLater(RETRY_SECONDS))
        except TooManyRequests as refusal:
            return respond(request, refusal)
    return None


def _in_turns(turn: Turn, chunks: Iterator[bytes]) -> Iterator[bytes]:
    """Writes a download a piece in a turn, and holds no turn while the client takes the piece."""
    has_more = True
    while has_more:
        piece = []
        with _serving(turn):
            take_turn(essential=True)
            until = time.monotonic() + DOWNLOAD_PIECE_SECONDS
            for chunk in chunks:
                piece.append(chunk)
                if time.monotonic() > until:
                    break
            else:
                has_more = False
        yield b"".join(piece)


def _ask_to_wait(request: HttpRequest) -> HttpResponse:
    """A page asks again by itself, unless it would have to hold a file or a password for that."""
    is_page = not request.path.startswith("/api/v1/")
    if not is_page or request.FILES or any("password" in name for name in request.POST):
        return respond(request, TryLater(RETRY_SECONDS))
    context = {"fields": list(request.POST.lists()), "seconds": RETRY_SECONDS}
    page = render_to_string("busy.html", context, request)
    response = HttpResponse(page, status=429, headers={"Retry-After": RETRY_SECONDS})
    if request.method != "POST":
        response["Refresh"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response

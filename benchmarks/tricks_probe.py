"""Switches each trick off in turn, for `benchmarks.tricks`. It runs as `sudokusite shell`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from unittest.mock import patch

from django.db import connection, connections, transaction
from django.templatetags.cache import CacheNode
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from accounts.models import User
from accounts.tokens import issue_token
from core import prepared
from games.stock import make_game
from leaderboards.templatetags import places
from ratings import known
from ratings.belief import Tally
from ratings.curve import Curve
from ratings.models import Calibration, GameEstimate, Rating
from solves.models import Attempt
from solves.play import save
from solves.play.finish import give_up

Request = Callable[[], Any]
Switch = Callable[[], AbstractContextManager[object]]
RUN_QUERY, RENDER_FRAGMENT = prepared.Prepared.rows, CacheNode.render
READ_KNOWN = known.known
SAVED_FIELDS = [
    "board",
    "revision",
    "change_count",
    "history",
    "reported_ms",
    "left_ms",
    "active_at",
]


def measure(pairs: int, requests: list[str]) -> None:
    for name, request in hot_requests():
        if name not in requests:
            continue
        for trick, switch_off in tricks_of(request).items():
            shares = []
            for pair in range(pairs):
                # Each goes first in every other pair.
                order: list[Switch] = [nullcontext, switch_off]
                if pair % 2:
                    order.reverse()
                spent = {switch: cpu_seconds(request, switch) for switch in order}
                shares.append(1 - spent[nullcontext] / spent[switch_off])
            print(f"{connection.vendor}, {name}, {trick}: {median(shares):.0%}", flush=True)


def hot_requests() -> Iterator[tuple[str, Request]]:
    """One easy game. Each request is sent for real after it has been measured."""
    make_game("easy")
    user = User.objects.earliest("pk")
    attempts = Attempt.objects.filter(player=user.player)
    for attempt in attempts.open():
        give_up(user.player, attempt.pk)
    browser = Client(headers={"Accept-Encoding": "gzip"})
    browser.force_login(user)
    program = Client(headers={"Authorization": f"Bearer {issue_token(user)}"})

    def call(client: Client, path: str, **body: object) -> Request:
        return partial(client.post, f"/api/v1/{path}/", body, content_type="application/json")

    yield "deal", (deal := call(browser, "attempts", level="easy"))
    deal()
    attempt = attempts.open().get()
    path, game = f"attempts/{attempt.pk}", attempt.game
    blanks = [cell for cell, digit in enumerate(game.puzzle) if digit == "0"]
    moves = [{"cell": at, "digit": int(game.answer[at]), "t": at} for at in blanks]
    for revision in range(20):
        batch = {"revision": revision, "batch": f"b{revision}", "moves": [moves[revision]]}
        if revision == 10:
            yield "save", call(program, f"{path}/moves", **batch)
            yield "session-save", call(browser, f"{path}/moves", **batch)
        call(browser, f"{path}/moves", **batch)()
    yield "home", partial(browser.get, "/")
    yield "play", partial(browser.get, f"/play/{attempt.pk}/")
    rest = {"revision": 20, "batch": "rest", "moves": moves[20:], "board": game.answer}
    yield "finish", (finish := call(browser, f"{path}/finish", **rest))
    finish()
    yield "result", partial(browser.get, f"/result/{attempt.pk}/")
    yield "leaderboard", partial(browser.get, "/leaderboards/")
    guest = Client()
    guest.post(reverse("start"), {"level": "easy"})
    path = f"attempts/{Attempt.objects.latest('pk').pk}"
    yield "guest-save", call(guest, f"{path}/moves", revision=0, batch="b", moves=[])


def tricks_of(request: Request) -> dict[str, Switch]:
    """A way to switch off each trick that the request turns out to use."""
    with (
        patch.object(prepared.Prepared, "rows", autospec=True, side_effect=RUN_QUERY) as queries,
        patch.object(CacheNode, "render", autospec=True, side_effect=RENDER_FRAGMENT) as fragments,
        CaptureQueriesContext(connection) as statements,
        patch.object(places, "_row", wraps=places._row) as row,
        patch.object(save, "_write", wraps=save._write) as write,
    ):
        cpu_seconds(request, nullcontext)
    tricks: dict[str, Switch] = {}
    for query in (call.args[0] for call in queries.call_args_list):
        tricks[_name_of(query)] = partial(_built_each_time, query)
    for node in (call.args[0] for call in fragments.call_args_list):
        tricks[f"fragment {node.fragment_name}"] = partial(
            patch.object, node, "render", node.nodelist.render
        )
    if any("ratings_calibration c" in one["sql"] for one in statements):
        tricks["the ratings' SELECT"] = _ratings_read_by_the_orm
    if row.called:
        tricks["cached rows"] = partial(patch.object, places, "_row", places._row.__wrapped__)
    if write.called:
        tricks["a save's UPDATE"] = partial(
            patch.object, save, "_write", lambda attempt: attempt.save(update_fields=SAVED_FIELDS)
        )
    if connection.vendor == "postgresql":
        tricks["kept plans"] = _no_kept_plans
    return tricks


def cpu_seconds(request: Request, switch: Switch) -> float:
    """This process's and PostgreSQL's. The request is rolled back, so it can be sent again."""
    with switch(), transaction.atomic():
        before = _cpu_so_far()
        response = request()
        spent = _cpu_so_far() - before
        if connection.vendor == "postgresql":
            # Behind psycopg's back, since it drops its kept plans at any rollback that it sees.
            connection.connection.pgconn.exec_(b"ROLLBACK")
        else:
            transaction.set_rollback(True)
    if response.status_code >= 300:
        raise RuntimeError(f"A request got {response.status_code}: {response.content[:300]}")
    return spent


def _cpu_so_far() -> float:
    if connection.vendor == "sqlite":
        return time.process_time()
    figures = Path(f"/proc/{connection.connection.info.backend_pid}/schedstat").read_text()
    return time.process_time() + int(figures.split()[0]) / 1e9


def _name_of(query: object) -> str:
    modules = (one for one in list(sys.modules.values()) if hasattr(one, "Prepared"))
    return next(
        f"{module.__name__}.{name}"
        for module in modules
        for name, value in vars(module).items()
        if value is query
    )


def _built_each_time(query: prepared.Prepared[Any]) -> AbstractContextManager[object]:
    """Builds, compiles and plans the query for every run, as the ORM does."""

    def rows(**values: object) -> list[Any]:
        vars(connections["default"])["prepared_queries"].pop(query, None)
        with _no_kept_plans():
            return RUN_QUERY(query, **values)

    return patch.object(query, "rows", rows)


@contextmanager
def _ratings_read_by_the_orm() -> Iterator[None]:
    def read(
        player_id: int | None = None, game_id: int | None = None, variant: str = "classic"
    ) -> known.Known:
        if variant != "classic":
            return READ_KNOWN(player_id, game_id, variant)
        classic = Calibration.objects.filter(variant="classic")
        curve = classic.values_list("intercept", "slope", "level_scores").first()
        player, game = (
            model.objects.filter(pk=pk).values_list(*Tally._fields, "revision").first() or [0] * 4
            for model, pk in ((Rating, player_id), (GameEstimate, game_id))
        )
        tallies = (Tally(*player[:3]), player[3], Tally(*game[:3]), game[3])
        return known.Known(Curve(*curve or ()), *tallies)

    users = [one for one in list(sys.modules.values()) if vars(one).get("known") is READ_KNOWN]
    with ExitStack() as stack:
        for module in users:
            stack.enter_context(patch.object(module, "known", read))
        yield


@contextmanager
def _no_kept_plans() -> Iterator[None]:
    # While queries are logged, `planned_cursor` gives Django's own cursor.
    with patch.object(connection, "make_debug_cursor", connection.make_cursor):
        connection.force_debug_cursor = True
        try:
            yield
        finally:
            connection.force_debug_cursor = False

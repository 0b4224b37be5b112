"""How long a save waits beside six visitors who each ask for dear work, with one worker.

Each visitor has an address of their own, so that no budget ends their work early.
"""

import json
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from itertools import count
from pathlib import Path
from secrets import token_hex
from statistics import median
from threading import Event
from typing import Any
from urllib.parse import urlsplit

from benchmarks.release import RELEASE, release_folder, with_code
from benchmarks.report import report
from games.engine.geometry import geometry_of
from tests.http_visitor import Refused, Visitor, answer_of
from tests.scratch_site import scratch_environment, serving
from tests.servers import ROOT

VISITORS = 6
MAX_SECONDS = 1.0
SECONDS_BETWEEN_SAVES = 0.1
KILLERS = {"variant": "killer", "level": "hard"}
LARGEST_SHEET = KILLERS | {"count": 6, "pages": 30, "answers": True}
UNDECIDABLE = (
    "31=0+1+2+9+10+18 26=3+4+5+13+14+15 30=6+7+16+23+24+25 28=8+17+26+35+44+53 "
    "33=11+12+21+22+30+31 31=19+27+28+29+37+46 8=20 29=32+40+41+50+59+68 33=33+34+42+51+52+61 "
    "28=36+45+54+55+63+64 28=38+39+48+49+57+66 1=43 28=47+56+65+72+73+74 29=58+67+75+76+77 "
    "27=60+69+70+78+79+80 15=62+71"
)
# One given of a proper puzzle is left out, so the site searches for the typo.
MISTYPED = "800000000003600000070090200050007000000045700000100030001000068008500010090000000"

# Each kind of work prepares a visitor, and gives what that visitor then does over and over.
Work = Callable[[], object]


def sheets(visitor: Visitor) -> Work:
    return partial(visitor.call, "print", **LARGEST_SHEET)


def repeated_form(visitor: Visitor) -> Work:
    def tap_four_times() -> None:
        with ThreadPoolExecutor() as taps:
            list(taps.map(lambda _tap: visitor.form("/print/", **LARGEST_SHEET), range(4)))

    return tap_four_times


def sheet_reloads(visitor: Visitor) -> Work:
    sheet = visitor.call("print", **KILLERS, answers=True)
    codes = ",".join([sheet["games"][0]["code"]] * 180)
    return partial(visitor.page, f"{urlsplit(sheet['url']).path}?games={codes}&count=6&answers=1")


def undecidable_killers(visitor: Visitor) -> Work:
    cages = [cage._asdict() for cage in geometry_of("killer", UNDECIDABLE).cages]
    return partial(visitor.call, "games", puzzle=json.dumps({"puzzle": "0" * 81, "cages": cages}))


def typos(visitor: Visitor) -> Work:
    return partial(visitor.form, "/own/", puzzle=MISTYPED)


def practice_games(visitor: Visitor) -> Work:
    return partial(visitor.call, "attempts", practice="swordfish")


def contests(visitor: Visitor) -> Work:
    return partial(visitor.call, "contests", **KILLERS, nickname="Host")


def classic_games(visitor: Visitor) -> Work:
    return partial(visitor.page, "/sudoku.py?level=2")


def pictures(visitor: Visitor) -> Work:
    """The picture holds its link, so another host's name makes another picture."""
    code = visitor.call("attempts", level="easy")["game"]

    def draw() -> None:
        visitor.headers["Host"] = f"{token_hex(4)}.localhost"
        visitor.page(f"/g/{code}/picture.png")

    return draw


def hints(visitor: Visitor) -> Work:
    return partial(visitor.call, f"attempts/{_long_attempt(visitor)}/hint")


def long_logs(visitor: Visitor) -> Work:
    return partial(visitor.page, f"/play/{_long_attempt(visitor)}/")


def replays(visitor: Visitor) -> Work:
    return partial(visitor.page, f"/replay/{_long_attempt(visitor, over=True)}/")


def reviews(visitor: Visitor) -> Work:
    return partial(visitor.page, f"/review/{_long_attempt(visitor, over=True)}/")


def walkthroughs(visitor: Visitor) -> Work:
    attempt = visitor.call("attempts", **KILLERS)["id"]
    visitor.call(f"attempts/{attempt}/give-up")
    return partial(visitor.page, f"/api/v1/attempts/{attempt}/review/steps/?move=0")


def drills(visitor: Visitor) -> Work:
    def drill() -> None:
        current = visitor.call("drill-rounds", technique="rule_of_45")["id"]
        visitor.call(f"drills/{visitor.call(f'drill-rounds/{current}/next')['drill']['id']}/show")

    return drill


def offline_stock(visitor: Visitor) -> Work:
    visitor.call("attempts", **KILLERS)
    return partial(visitor.call, "stock")


def offline_games(visitor: Visitor) -> Work:
    visitor.call("attempts", level="easy")
    games = iter(visitor.call("stock")["games"])

    def send() -> None:
        game = next(games, None) or visitor.call("stock")["games"][0]
        play = {"status": "given_up", "started_at": "2020-01-01T00:00:00Z", "elapsed_ms": 1}
        log = {"board": game["puzzle"], "moves": _notes(game, 20_000)}
        visitor.call("offline-games", ticket=game["ticket"], key="play", **play, **log)

    return send


def exports(visitor: Visitor) -> Work:
    for _attempt in range(3):
        _long_attempt(visitor, over=True)
    return partial(visitor.page, "/me/data.json")


def sign_ups(visitor: Visitor) -> Work:
    return lambda: visitor.call("auth/register", username=token_hex(6), password=token_hex())


KINDS: list[Callable[[Visitor], Work]] = [
    sheets,
    repeated_form,
    sheet_reloads,
    undecidable_killers,
    typos,
    practice_games,
    contests,
    classic_games,
    pictures,
    hints,
    long_logs,
    replays,
    reviews,
    walkthroughs,
    drills,
    offline_stock,
    offline_games,
    exports,
    sign_ups,
]
# The kinds whose dear reply is a refusal.
REFUSED_WITH: dict[object, int] = {undecidable_killers: 400, typos: 400}


def _notes(attempt: dict[str, Any], moves: int) -> list[dict[str, Any]]:
    cell = attempt["puzzle"].index("0")
    return [{"cell": cell, "notes": [1 + at % 4], "t": at} for at in range(moves)]


def _long_attempt(visitor: Visitor, *, over: bool = False) -> int:
    attempt = visitor.call("attempts", **KILLERS)
    for _batch in range(39):
        visitor.save(attempt, _notes(attempt, 500))
    if over:
        visitor.call(f"attempts/{attempt['id']}/give-up")
    return int(attempt["id"])


def _keep_asking(work: Work, expected_status: int | None, stop: Event) -> int:
    """Gives the number of replies that took the work. Any other refusal than a limit is a fault."""
    done = 0
    try:
        while not stop.is_set():
            try:
                work()
            except Refused as refusal:
                if refusal.args[0] in (409, 429):
                    continue
                if refusal.args[0] != expected_status:
                    raise
            done += 1
    except (OSError, HTTPException):
        if not stop.is_set():
            raise
    return done


def measure(
    kind: Callable[[Visitor], Work], code: Path, seconds: float, on_postgres: bool
) -> tuple[list[float], int]:
    """The seconds that each save took, and how many dear requests were answered meanwhile."""
    with scratch_environment(on_postgres) as (environment, _postgres):
        environment.update(with_code(environment, code), SUDOKU_PROXIES="1")
        with serving(environment, "--workers", "1") as site, ThreadPoolExecutor(VISITORS) as crowd:
            player = Visitor(site.port, "192.0.2.100")
            attempt = player.call("attempts", level="easy")
            cell = attempt["puzzle"].index("0")
            digits = (int(answer_of(attempt)[cell]), 0)
            works = [kind(Visitor(site.port, f"192.0.2.{at}")) for at in range(VISITORS)]
            stop, waits = Event(), []
            asking = [
                crowd.submit(_keep_asking, one, REFUSED_WITH.get(kind), stop) for one in works
            ]
            until = time.monotonic() + seconds
            try:
                for at in count():
                    time.sleep(SECONDS_BETWEEN_SAVES)
                    began = time.monotonic()
                    # One that times out has waited at least that long.
                    with suppress(TimeoutError):
                        player.save(attempt, [{"cell": cell, "digit": digits[at % 2], "t": at}])
                    waits.append(time.monotonic() - began)
                    if time.monotonic() > until:
                        break
            finally:
                stop.set()
                site.kill()
            return waits, sum(one.result() for one in asking)


def main() -> int:
    by_name = {kind.__name__: kind for kind in KINDS}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--kinds", nargs="+", choices=by_name, default=by_name, metavar="KIND")
    parser.add_argument("--seconds", type=float, default=10, help="for each kind")
    parser.add_argument("--postgresql", action="store_true")
    parser.add_argument("--no-release", action="store_true", help=f"leave out {RELEASE}")
    options = parser.parse_args()
    met = []
    with release_folder() as release:
        for name in options.kinds:
            run = partial(
                measure, by_name[name], seconds=options.seconds, on_postgres=options.postgresql
            )
            waits, done = run(ROOT)
            figure = _figures(waits, done)
            if not options.no_release:
                figure += f"; in {RELEASE}, {_figures(*run(release))}"
            is_met = max(waits) < MAX_SECONDS
            met.append(report(f"A save beside {name}", figure, f"under {MAX_SECONDS:g} s", is_met))
    return 0 if all(met) else 1


def _figures(waits: list[float], done: int) -> str:
    return f"longest {max(waits):.2f} s, median {median(waits):.3f} s, {done} dear replies"


if __name__ == "__main__":
    sys.exit(main())

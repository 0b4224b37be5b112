"""No log makes a request dear. Work is counted here, and `benchmarks.logs` times it."""

import sys
from contextlib import contextmanager
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from core.limits import CPU_MS
from services.finish import finish
from solves.board import Board
from solves.models import Attempt, Batch, HistoryPage
from solves.moves import NewBatch
from solves.play.finish import give_up
from solves.play.save import save_moves
from solves.replay import MAX_FILL_COUNTS, fill_counts
from tests.budgets import spent
from tests.factories import complete, make_game, start, winning_moves
from tests.solves.logs import REDO, RESTART, SHAPES, UNDO, digits, send


@contextmanager
def counting_lines():
    """Counts the lines of Python that run, the libraries' too."""
    count, before = [0], sys.gettrace()

    def trace(_frame, _event, _argument):
        count[0] += 1
        return trace

    sys.settrace(trace)
    try:
        yield count
    finally:
        sys.settrace(before)


@contextmanager
def watching_log_reads():
    """For each read of a log, how many transactions were open."""
    depths = []

    def watch(execute, sql, *arguments):
        if sql.lstrip().startswith("SELECT") and "solves_compactlog" in sql:
            depths.append(len(connection.atomic_blocks))
        return execute(sql, *arguments)

    with connection.execute_wrapper(watch):
        yield depths


def test_saves_reach_the_board_that_the_whole_log_leads_to(attempt, game):
    random, log = Random(1), []
    placements = digits(game, 200)
    for _ in range(150):
        moves = []
        for _ in range(random.randint(1, 3)):
            run = random.choice([1, 1, 2, 17, 40])
            moves += random.choice(
                [[UNDO] * run, [REDO] * run, [RESTART], *[random.sample(placements, run)] * 2]
            )
        if random.random() < 0.05:
            Attempt.objects.update(history=None)
        send(attempt, moves)
        log += moves
        assert attempt.board == str(Board(game.puzzle, log))
    assert HistoryPage.objects.exists()
    give_up(attempt.player, attempt.pk)
    assert not HistoryPage.objects.exists()
    assert Attempt.objects.get().history is None


@pytest.mark.parametrize("move", [UNDO, REDO, RESTART, None], ids=str)
def test_a_saves_work_does_not_grow_with_the_log(player, move):
    work = []
    for size in (32, 32, 3200):
        attempt = start(player, make_game(seed=len(work)))
        send(attempt, digits(attempt.game, size) + [UNDO] * 20)
        batch = NewBatch(attempt.revision, "one", [move] if move else digits(attempt.game, 1))
        with watching_log_reads() as reads, counting_lines() as lines:
            save_moves(player, attempt.pk, batch)
        assert not reads
        work.append(lines[0])
    assert work[2] <= 1.1 * work[1]


def test_an_ordinary_save_reads_one_row_and_writes_two(player, attempt, game):
    send(attempt, digits(game, 2))
    with CaptureQueriesContext(connection) as queries:
        save_moves(player, attempt.pk, NewBatch(1, "next", digits(game, 2)))
    verbs = [query["sql"].split()[0] for query in queries if "SAVEPOINT" not in query["sql"]]
    assert verbs == ["SELECT", "INSERT", "UPDATE"]


@pytest.mark.slow
def test_no_log_takes_three_times_the_work_of_as_many_digits(api, player):
    work = {}
    for name, (make, batch_size) in SHAPES.items():
        attempt = start(player, make_game(seed=name))
        url, moves = f"/api/v1/attempts/{attempt.pk}/", make(attempt.game, 1000)
        send(attempt, moves, batch_size)
        for call in ("", "hint/", "check/", "replay/"):
            if call == "replay/":
                give_up(player, attempt.pk)
            with counting_lines() as lines:
                reply = (api.get if call in ("", "replay/") else api.post)(url + call)
            assert reply.status_code == 200
            work[name, call] = lines[0]
    assert {key for key, lines in work.items() if lines > 3 * work["digits", key[1]]} == set()


@pytest.mark.parametrize("last_call", ["save", "finish"])
def test_undo_reaches_into_a_log_that_came_without_its_history(player, attempt, game, last_call):
    *moves, last = winning_moves(game.puzzle, game.answer)
    Batch.objects.create(attempt=attempt, revision=1, key="old", moves=moves)
    Attempt.objects.update(
        revision=1, change_count=len(moves), board=str(Board(game.puzzle, moves))
    )
    with watching_log_reads() as reads:
        save_moves(player, attempt.pk, NewBatch(1, "a", [RESTART]))
        assert not reads
        if last_call == "save":
            save_moves(player, attempt.pk, NewBatch(2, "b", [UNDO] * 30))
            save_moves(player, attempt.pk, NewBatch(3, "c", [REDO] * 9))
            assert Attempt.objects.get().board == str(Board(game.puzzle, moves[:-20]))
        else:
            solve = finish(player, attempt.pk, game.answer, NewBatch(2, "b", [UNDO, last]))
            assert solve.ranked
    assert reads == [len(connection.atomic_blocks)]


def test_a_conflict_reads_the_log_after_the_lock_is_released(api, attempt, game):
    send(attempt, digits(game, 3))
    with watching_log_reads() as reads:
        body = {"revision": 0, "batch": "stale", "moves": [UNDO]}
        assert api.post(f"/api/v1/attempts/{attempt.pk}/moves/", body).status_code == 409
    assert reads == [len(connection.atomic_blocks)]


def test_a_ghost_is_replayed_once_and_has_a_bounded_number_of_steps(api, client, attempt, game):
    send(attempt, digits(game, 1) + [UNDO, REDO] * MAX_FILL_COUNTS)
    solve = complete(attempt)
    token = api.post(f"/api/v1/attempts/{attempt.pk}/challenge/").json()["token"]
    with watching_log_reads() as reads:
        ghost = client.get(f"/api/v1/challenges/{token}/").json()["ghost"]
    assert not reads
    assert len(ghost) == len(fill_counts(solve)) <= MAX_FILL_COUNTS
    assert (ghost[0]["filled"], ghost[-1]["filled"]) == (0, game.blanks)


def test_reads_of_a_long_log_are_heavy_work_but_saves_are_not(api, attempt, game):
    url = f"/api/v1/attempts/{attempt.pk}/"
    with spent(CPU_MS):
        assert api.get(url).status_code == 200
        send(attempt, digits(game, 2001))
        assert api.get(url).status_code == 429
        saves = [{"revision": at, "batch": "new", "moves": [UNDO]} for at in (0, attempt.revision)]
        assert [api.post(url + "moves/", body).status_code for body in saves] == [429, 200]

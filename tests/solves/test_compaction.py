"""An ended attempt's log becomes one row, and nobody can tell."""

import json
from datetime import timedelta
from functools import partial
from itertools import count

import pytest
from django.db import connection, transaction
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from contests.joining import enter
from core import jobs
from progress.export import json_download
from progress.reviews import review_of
from services.adoption import adopt_guest
from services.deletion import delete_player
from solves import logs, ownership
from solves.fair_play import order_of
from solves.logs import LONG_LOG, compact_later, move_log
from solves.models import Attempt, Batch, CompactLog, Status
from solves.moves import NewBatch
from solves.play.contest import close_all_overdue
from solves.play.finish import give_up
from solves.play.save import save_moves
from solves.replay import fill_counts, timeline
from tests.clock import at
from tests.factories import complete, make_game, make_guest, make_player, start, winning_moves
from tests.parallel import at_once
from tests.solves.logs import REDO, RESTART, UNDO, digits, send
from tests.staged_contest import run_out, stage


def stored():
    return Batch.objects.count(), CompactLog.objects.count()


def end_as_an_earlier_release(attempt):
    """It keeps its batches."""
    Attempt.objects.filter(pk=attempt.pk).update(status=Status.GIVEN_UP, finished_at=timezone.now())
    attempt.refresh_from_db()


def old_attempts(player, number):
    attempts = [start(player, make_game(seed=seed)) for seed in range(number)]
    for attempt in attempts:
        send(attempt, digits(attempt.game, 3), batch_size=1)
        end_as_an_earlier_release(attempt)
    compact_later(attempts[0].pk, attempts[-1].pk)
    return attempts


@pytest.mark.parametrize("end", [complete, lambda one: give_up(one.player, one.pk)])
def test_an_attempt_that_ends_leaves_one_row(attempt, game, end):
    moves = digits(game, 5)
    send(attempt, moves, batch_size=2)
    ended = end(attempt)
    assert stored() == (0, 1)
    assert move_log(ended)[:5] == moves
    assert not jobs.Job.objects.exists()


def test_an_attempt_without_moves_leaves_none(player, attempt):
    assert move_log(give_up(player, attempt.pk)) == []
    assert stored() == (0, 0)


def test_a_long_log_is_left_to_housekeeping(player, attempt, game):
    moves = digits(game, LONG_LOG + 1)
    send(attempt, moves)
    give_up(player, attempt.pk)
    assert stored() == (5, 0)
    jobs.resume_abandoned()
    assert stored() == (0, 1)
    assert move_log(attempt) == moves


@pytest.mark.parametrize("end", ["time", "merge"])
def test_so_are_the_attempts_that_a_contest_closes(player, end):
    guest = make_guest()
    contest = stage(player, guest, started_s=5)
    for one in (player, guest):
        send(enter(one, contest.code)[0], digits(contest.game, 2), batch_size=1)
    if end == "time":
        run_out(contest)
        close_all_overdue()
    else:
        adopt_guest(guest, player)
    jobs.resume_abandoned()
    assert stored() == ((0, 2) if end == "time" else (2, 1))
    assert [move_log(one) for one in Attempt.objects.all()] == [digits(contest.game, 2)] * 2


def test_resent_batches_and_a_resent_finish_get_the_same_replies(api, attempt, game):
    url, moves = f"/api/v1/attempts/{attempt.pk}/", winning_moves(game.puzzle, game.answer)
    bodies = [
        {"revision": revision, "batch": key, "moves": [moves[revision]]}
        for revision, key in enumerate(["a", "A", "第三", "x" * 64])
    ]
    last = {"revision": 4, "batch": "last", "moves": moves[4:], "board": game.answer}
    with at(timezone.now()):
        saves = [api.post(url + "moves/", body).json() for body in bodies]
        finished = api.post(url + "finish/", last).json()
        assert [api.post(url + "moves/", body).json() for body in bodies] == saves
        assert api.post(url + "finish/", last).json() == finished
    assert [save["revision"] for save in saves] == [1, 2, 3, 4]
    assert api.post(url + "moves/", last).json()["revision"] == 5
    new = api.post(url + "moves/", last | {"revision": 5, "batch": "new"})
    assert (new.status_code, new.json()["code"]) == (409, "attempt_over")
    assert stored() == (0, 1)


def test_a_reader_from_before_the_end_gets_the_moves_up_to_its_revision(attempt, game):
    send(attempt, digits(game, 3), batch_size=2)
    complete(Attempt.objects.get())
    assert move_log(attempt) == digits(game, 3)


def everything_read(api, attempt, batches):
    url = f"/api/v1/attempts/{attempt.pk}/"
    return {
        "resent": [save_moves(attempt.player, attempt.pk, batch) for batch in batches],
        "attempt": api.get(url).json(),
        "replay": api.get(url + "replay/").json(),
        "export": json.loads(b"".join(json_download(attempt.player)))["attempts"],
        "ghost": fill_counts(attempt, timeline(attempt)),
        "order": order_of(attempt),
        "review": review_of(attempt),
    }


def moves_at(game):
    cells = st.sampled_from([cell for cell, given in enumerate(game.puzzle) if given == "0"])
    marks = st.sets(st.integers(1, 9)).map(sorted)
    change = st.fixed_dictionaries(
        {"cell": cells, "digit": st.integers(0, 9)},
        optional={"notes": marks, "eliminated": marks, "corner": marks, "colour": st.just(2)},
    )
    several = st.fixed_dictionaries({"changes": st.lists(change, min_size=1, max_size=3)})
    known = st.sampled_from([UNDO, REDO, RESTART, *digits(game, 5)])
    return st.builds(lambda move, t: move | {"t": t}, change | several | known, st.integers(0, 999))


@pytest.mark.slow
@settings(max_examples=15, deadline=None, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_compaction_changes_no_readers_result(api, attempt, game, data):
    keys = st.text(st.characters(categories=["L", "N", "P"]), min_size=1, max_size=64)
    moves = st.lists(moves_at(game), min_size=1, max_size=4)
    log = data.draw(st.dictionaries(keys, moves, min_size=1, max_size=8))
    batches = [NewBatch(revision, *batch) for revision, batch in enumerate(log.items())]
    # Stopped, so that the times in replies are equal, and ahead, so that the job is due.
    with transaction.atomic(), at(timezone.now() + timedelta(minutes=5)):
        for batch in batches:
            save_moves(attempt.player, attempt.pk, batch)
        end_as_an_earlier_release(attempt)
        before = everything_read(api, attempt, batches)
        compact_later(attempt.pk, attempt.pk)
        jobs.resume_abandoned()
        assert stored() == (0, 1)
        assert everything_read(api, attempt, batches) == before
        assert before["attempt"]["moves"] == [move for moves in log.values() for move in moves]
        transaction.set_rollback(True)


def test_old_logs_are_compacted_a_run_at_a_time_and_open_ones_are_left(player, monkeypatch):
    playing = start(make_player(), make_game())
    send(playing, digits(playing.game, 1))
    compact_later(playing.pk, playing.pk)
    jobs.resume_abandoned()
    attempts = old_attempts(player, 3)
    # Each look at the clock takes most of a run.
    monkeypatch.setattr(logs.time, "monotonic", partial(next, count(0, 0.6 * logs.SECONDS_A_RUN)))
    for left in (2, 1, 0):
        jobs.resume_abandoned()
        assert stored() == (1 + 3 * left, 3 - left)
    assert not jobs.Job.objects.exists()
    assert [move_log(one) for one in attempts] == [digits(one.game, 3) for one in attempts]


def test_a_run_that_is_cut_short_loses_nothing_and_is_taken_up_again(player):
    attempts, deletions = old_attempts(player, 3), count(1)

    def die(execute, sql, *arguments):
        if sql.startswith("DELETE FROM solves_batch") and next(deletions) == 2:
            raise SystemExit
        return execute(sql, *arguments)

    with connection.execute_wrapper(die), pytest.raises(SystemExit):
        jobs.resume_abandoned()
    assert stored() == (6, 1)
    with at(timezone.now() + jobs.LEASE + timedelta(seconds=1)):
        jobs.resume_abandoned()
    assert stored() == (0, 3)
    assert [move_log(one) for one in attempts] == [digits(one.game, 3) for one in attempts]


def test_logs_that_are_half_deleted_with_their_player_leave_nothing(player, monkeypatch):
    monkeypatch.setattr(ownership, "ROWS_A_STEP", 2)
    old_attempts(player, 2)
    delete_player(player)
    assert stored() == (4, 0)
    logs.COMPACTION.run_if_asked()
    jobs.finish_all()
    assert stored() == (0, 0)


def test_workers_that_come_at_once_compact_each_log_once(transactional_db, player):
    attempts = old_attempts(player, 4)
    ranges = [job.state for job in jobs.Job.objects.all()]
    # As if each took the other's lease to have run out.
    at_once(lambda: logs.COMPACTION.run(ranges), 3)
    jobs.finish_all()
    assert stored() == (0, 4)
    assert [move_log(one) for one in attempts] == [digits(one.game, 3) for one in attempts]


def test_a_reader_sees_the_whole_log_at_every_moment_of_its_compaction(transactional_db, player):
    (attempt,), seen = old_attempts(player, 1), []

    def read_first(execute, *arguments):
        seen.extend(at_once(lambda: move_log(attempt), 1))
        return execute(*arguments)

    with connection.execute_wrapper(read_first):
        jobs.resume_abandoned()
    assert stored() == (0, 1)
    assert seen == [digits(attempt.game, 3)] * max(len(seen), 3)


def test_no_compaction_can_come_between_two_statements_of_a_reader(
    attempt, game, django_assert_max_num_queries
):
    send(attempt, digits(game, 3), batch_size=1)
    for one in (attempt, complete(Attempt.objects.get())):
        with django_assert_max_num_queries(1):
            assert move_log(one)[:3] == digits(game, 3)

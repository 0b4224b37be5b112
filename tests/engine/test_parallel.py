import multiprocessing
from contextlib import closing
from itertools import count, islice

import pytest

from games.engine.errors import BadPuzzle
from games.engine.parallel import LARGE_JOB, parallel_map
from games.engine.solver import solve


def test_a_small_job_runs_in_this_process():
    assert list(parallel_map(lambda item: item * 2, range(3), workers=2)) == [0, 2, 4]


def test_a_large_job_keeps_its_order():
    items = range(LARGE_JOB + 7)
    assert list(parallel_map(str, items, workers=2)) == list(map(str, items))


def test_an_endless_job_streams_and_its_workers_stop_when_it_is_closed():
    before = set(multiprocessing.active_children())
    with closing(parallel_map(str, count(), workers=2)) as results:
        assert list(islice(results, 3)) == ["0", "1", "2"]
        assert set(multiprocessing.active_children()) > before
    assert set(multiprocessing.active_children()) == before


def test_a_refusal_in_a_worker_arrives_with_its_details():
    with pytest.raises(BadPuzzle, match="3 cells, not 81"):
        list(parallel_map(solve, ["123"] * LARGE_JOB, workers=2))

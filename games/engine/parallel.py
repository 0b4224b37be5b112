"""Spreads a large job over all cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import chain, islice
from threading import Thread
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Below this many items, starting the workers takes longer than they save.
LARGE_JOB = 200
BATCH = 25


def parallel_map(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int | None = None
) -> Generator[Result, None, None]:
    """Like `map`: results come in order, and items are read only a little ahead of them.

    Workers are fresh processes, so the function must come from a module that can be imported
    without setting up Django, and it, the items and the results must be picklable.
    Closing the generator stops the workers.
    """
    workers = workers or _cores()
    rest = iter(items)
    head = list(islice(rest, LARGE_JOB))
    if workers == 1 or len(head) < LARGE_JOB:
        yield from map(function, chain(head, rest))
    else:
        yield from _map_in_workers(function, chain(head, rest), workers)


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    # Windows cannot wait on more than 61 workers.
    return min(os.cpu_count() or 1, 61)


def _map_in_workers(
    function: Callable[[Item], Result], items: Iterator[Item], workers: int
) -> Iterator[Result]:
    # A forked worker would share the parent's database connections.
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    pending: deque[Future[list[Result]]] = deque()
    try:
        while batch := list(islice(items, BATCH)):
            pending.append(pool.submit(_map_batch, function, batch))
            if len(pending) > 2 * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _map_batch(function: Callable[[Item], Result], batch: list[Item]) -> list[Result]:
    return [function(item) for item in batch]


def _start_worker() -> None:
    # Ctrl-C reaches every process; the parent alone answers it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)

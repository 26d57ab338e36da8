"""Running a function over batches on all cores."""

import gc
import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import contextmanager
from typing import TypeVar

import psutil

Item = TypeVar("Item")
Result = TypeVar("Result")

_BYTES_PER_WORKER = 700_000_000
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "POLARS_MAX_THREADS"), "1")


def batched(items: Iterable[Item], weight: Callable[[Item], int], limit: int) -> list[list[Item]]:
    batches: list[list[Item]] = []
    filled = limit
    for item in items:
        if filled >= limit:
            batches.append([])
            filled = 0
        batches[-1].append(item)
        filled += weight(item)
    return batches


def map_batches(
    function: Callable[[list[Item]], list[Result]],
    batches: list[list[Item]],
    crashed: Callable[[Item], Result],
) -> Generator[tuple[list[Item], list[Result]]]:
    """Each batch with its results, as they finish. `crashed` stands in for an item that kills even a worker of its own.

    A single batch runs in this process, which is quicker than starting another.
    """
    if len(batches) <= 1:
        yield from ((batch, function(batch)) for batch in batches)
        return
    waiting = deque(batches)
    while waiting:
        unfinished = yield from _run_until_crash(function, waiting, min(len(waiting), _worker_count()))
        suspects = deque([item] for batch in unfinished for item in batch)
        while suspects:
            for [item] in (yield from _run_until_crash(function, suspects, workers=1)):
                yield [item], [crashed(item)]


def as_finished(
    submit: Callable[[list[Item]], Future[list[Result]]],
    waiting: deque[list[Item]],
    running: dict[Future[list[Result]], list[Item]],
    room: Callable[[], int],
) -> Iterator[tuple[list[Item], list[Result]]]:
    """Move batches from `waiting` through `running`, which has `room` for so many. Both stay true if a batch fails."""
    while waiting or running:
        for _ in range(min(len(waiting), room() - len(running))):
            future = submit(waiting[0])
            running[future] = waiting.popleft()
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            results = future.result()
            yield running.pop(future), results


def _run_until_crash(
    function: Callable[[list[Item]], list[Result]], waiting: deque[list[Item]], workers: int
) -> Generator[tuple[list[Item], list[Result]], None, list[list[Item]]]:
    """Returns the batches that were under way when a worker died."""
    # Unlike the standard pool, loky's does not run the user's main script again in each worker.
    from loky import ProcessPoolExecutor

    running: dict[Future[list[Result]], list[Item]] = {}
    pool = ProcessPoolExecutor(workers, initializer=_follow_parent, initargs=(os.getpid(),), env=_ONE_THREAD)

    def submit(batch: list[Item]) -> Future[list[Result]]:
        with _deaf_children():
            future: Future[list[Result]] = pool.submit(function, batch)
        return future

    try:
        # One in reserve for each worker, except when running alone to tell which batch crashes.
        yield from as_finished(submit, waiting, running, lambda: 2 * workers - 1)
    except BrokenExecutor:
        return list(running.values())
    finally:
        pool.shutdown(kill_workers=True)
    return []


@contextmanager
def _deaf_children() -> Iterator[None]:
    """A worker started in this block cannot hear Ctrl-C, even before it runs any code of ours."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _worker_count() -> int:
    from loky import cpu_count

    return max(1, min(int(cpu_count()), psutil.virtual_memory().available // _BYTES_PER_WORKER))


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even by kill -9."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(50_000)  # extraction makes many small objects and few cycles

    def watch() -> None:
        while os.getppid() == parent if os.name == "posix" else psutil.pid_exists(parent):
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

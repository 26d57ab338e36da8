"""Running a function over batches on the user's Dask cluster."""

import logging
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from kbuild.errors import KbuildError, SetupError, UsageError
from kbuild.pipeline.workers import Item, Result, as_finished
from kbuild.progress import Progress

_ADDRESS: ContextVar[str | None] = ContextVar("cluster", default=None)
_CONNECT_SECONDS = 10


@contextmanager
def using_cluster(address: str | None) -> Iterator[None]:
    """Extract there within this block. The address is never stored: texts leave the machine only when a call asks."""
    if address is not None and not address.strip():
        raise UsageError("The cluster's address is empty. Give the scheduler's, such as tcp://HOST:8786.")
    token = _ADDRESS.set(address)
    try:
        yield
    finally:
        _ADDRESS.reset(token)


def cluster_in_use() -> str | None:
    return _ADDRESS.get()


def map_on_cluster(
    address: str, function: Callable[[list[Item]], list[Result]], batches: list[list[Item]], progress: Progress
) -> Generator[tuple[list[Item], list[Result]]]:
    """Each batch with its results, as they finish. Dask gives the batches of a lost worker to another."""
    try:
        from distributed import KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError as error:
        raise SetupError("A cluster needs Dask. Install kbuild with its extra `cluster`.") from error

    with _without_logs(), _connect(address) as client:
        if not client.nthreads():
            progress.notice(f"The cluster at {address} has no worker yet. Start one with `dask worker {address}`.")
        executor = client.get_executor(pure=False)

        def room() -> int:
            return 2 * max(1, sum(client.nthreads().values()))  # workers may come and go

        try:
            yield from as_finished(lambda batch: executor.submit(function, batch), deque(batches), {}, room)
        except KilledWorker as error:
            raise KbuildError(
                "Several workers died on the same texts. Check that they have kbuild and 1 GB of memory each, and "
                "load again; the work so far is kept."
            ) from error
        except KbuildError:
            raise
        except Exception as error:  # Dask passes on whatever went wrong elsewhere, some of it as plain `Exception`
            is_lost = isinstance(error, CancelledError | CommClosedError) or client.status != "running"
            cause = "its scheduler is gone" if is_lost else _first_line(error)
            raise SetupError(
                f"The cluster at {address} failed ({cause}). Check that the scheduler and every worker run, with "
                "this version of kbuild, and load again; the work so far is kept."
            ) from error


def _connect(address: str) -> Any:
    from distributed import Client

    try:
        return Client(address.strip(), timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise SetupError(
            f"No Dask scheduler can be used at {address} ({_first_line(error)}). "
            "Give the address that `dask scheduler` prints, such as tcp://HOST:8786."
        ) from error


def _first_line(error: Exception) -> str:
    return (str(error).strip() or type(error).__name__).splitlines()[0].rstrip(".")


@contextmanager
def _without_logs() -> Iterator[None]:
    """Dask logs a traceback for each lost connection; our error tells the outcome."""
    levels = {logger: logger.level for logger in map(logging.getLogger, ("distributed", "distributed.client"))}
    for logger in levels:
        logger.setLevel(logging.CRITICAL + 1)
    try:
        yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)

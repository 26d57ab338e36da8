"""Packages from conda-forge."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import rattler
from rattler import exceptions
from rattler.package_streaming import download_and_extract

from kbuild.errors import SetupError
from kbuild.progress import Advance, Progress

_CHANNELS = ["conda-forge"]
_FAILURES = (
    OSError,
    exceptions.FetchRepoDataError,
    exceptions.GatewayError,
    exceptions.InstallerError,
    exceptions.SolverError,
)


class _PackageCounter(rattler.InstallerReporter):
    """Inherits the protocol's methods, which do nothing."""

    def __init__(self, advance: Advance) -> None:
        self._advance = advance

    def on_transaction_operation_complete(self, operation: int) -> None:
        self._advance(1)


def install(specs: list[str], prefix: Path, description: str, progress: Progress) -> None:
    """Install packages and all that they need."""

    async def work() -> None:
        with progress.task(f"Finding {description}"):
            records = await rattler.solve(_CHANNELS, specs, virtual_packages=rattler.VirtualPackage.detect())
        with progress.task(f"Getting {description}", total=len(records)) as advance:
            counter = _PackageCounter(advance)  # type: ignore[abstract]
            await rattler.install(records, prefix, show_progress=False, reporter=counter)

    _run(work(), description)


def unpack(spec: str, folder: Path, description: str, progress: Progress) -> None:
    """Unpack the newest match of one platform-independent package, without what it depends on."""

    async def work() -> None:
        [records] = await rattler.Gateway().query(_CHANNELS, ["noarch"], [spec], recursive=False)
        if not records:
            raise SetupError(f"conda-forge has no {description}. Check the name, or install it with pip.")
        newest = max(records, key=lambda record: (record.version, record.build_number))
        await download_and_extract(rattler.Client(), newest.url, folder, newest.sha256)

    with progress.task(f"Getting {description}"):
        _run(work(), description)


def _run(work: Coroutine[Any, Any, None], description: str) -> None:
    try:
        # A thread of its own, since the caller may be inside an event loop, as in a notebook.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, work).result()
    except _FAILURES as error:
        cause = str(error).strip().splitlines()[-1].removeprefix("Caused by: ")
        raise SetupError(
            f"Cannot get {description} from conda-forge ({cause}). First use needs the network: connect and try again."
        ) from error

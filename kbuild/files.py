"""Writing files and taking locks so that a crash, a full disk or a second kbuild does no harm."""

import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from kbuild.errors import DatabaseError, DiskFullError, SetupError
from kbuild.progress import Progress

_LEAST_FREE_BYTES = 2_000_000


def write_whole(path: Path, content: bytes) -> None:
    with drafted(path) as file:
        file.write(content)


@contextmanager
def drafted(path: Path) -> Iterator[BinaryIO]:
    """A file that only the user can read, and that replaces `path` in one step if the block ends well."""
    with needing_room(path.parent):
        descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
        try:
            with os.fdopen(descriptor, "wb") as file:
                yield file
                file.flush()
                os.fsync(descriptor)
            Path(draft).replace(path)
        finally:
            Path(draft).unlink(missing_ok=True)


@contextmanager
def needing_room(folder: Path) -> Iterator[None]:
    """If the block fails because the disk of `folder` is full, say that instead of whatever it led to."""
    try:
        yield
    except (OSError, DatabaseError, SetupError) as error:
        if is_disk_full(folder, str(error)):
            raise DiskFullError(folder) from error
        raise


def is_disk_full(folder: Path, complaint: str = "") -> bool:
    """A program that ran out of room may have been unable to say so, or may have freed some since."""
    said = any(os.strerror(code) in complaint for code in (errno.ENOSPC, errno.EDQUOT))
    return said or (folder.exists() and shutil.disk_usage(folder).free < _LEAST_FREE_BYTES)


@contextmanager
def locked(path: Path, waiting_for: str, progress: Progress) -> Iterator[None]:
    """Hold a lock that the system releases when its holder dies."""
    lock = FileLock(path)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        with progress.task(f"Waiting for {waiting_for}"):
            lock.acquire()
    try:
        yield
    finally:
        lock.release()

"""The private server's two databases as files. They are touched only while it is stopped."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

DATABASE = "neo4j"
ACCOUNTS = "system"
_STORES, _LOGS = "data/databases", "data/transactions"
GRAPH_FOLDERS = (f"{_STORES}/{DATABASE}", f"{_LOGS}/{DATABASE}")
_MARKS = {DATABASE: "importing", ACCOUNTS: "making-accounts"}
_TRIMMED_LOG_BYTES = 2**20


class Databases:
    """Neo4j recovers from any crash but one while it makes a database. A mark tells those that were never finished."""

    def __init__(self, home: Path) -> None:
        self._home = home

    def is_whole(self, name: str) -> bool:
        return (self._home / _STORES / name).exists() and not (self._home / _MARKS[name]).exists()

    def drop(self, name: str) -> None:
        (self._home / _MARKS[name]).touch()
        for folder in (_STORES, _LOGS):
            with suppress(FileNotFoundError):
                shutil.rmtree(self._home / folder / name)

    @contextmanager
    def making(self, *names: str) -> Iterator[None]:
        """The block makes these databases from nothing."""
        for name in names:
            self.drop(name)
        yield
        for name in names:
            (self._home / _MARKS[name]).unlink()

    def trim_logs(self) -> None:
        """Whatever the settings, the importer sets 256 MB of zeros aside behind its one short transaction."""
        for path in (self._home / _LOGS / DATABASE).glob("neostore.transaction.db.*"):
            with path.open("r+b") as log:
                start = log.read(_TRIMMED_LOG_BYTES)
                if len(start.rstrip(b"\0")) < len(start) // 2:
                    log.truncate(len(start))

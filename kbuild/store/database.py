"""One Neo4j database behind the official driver, with its errors as ours."""

import re
from abc import ABC, abstractmethod
from asyncio import CancelledError
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any, TypeVar

import neo4j
from neo4j import exceptions
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time

from kbuild.errors import KbuildError, UsageError
from kbuild.records.rows import Rows

_Result = TypeVar("_Result")
_FAILURES = (exceptions.Neo4jError, exceptions.DriverError)
_CONNECT_SECONDS = 10
_READ_ATTEMPTS = 4
_BREAKDOWNS = ("DatabaseUnavailable", "TransactionCommitFailed", "TransactionStartFailed", "TransactionLogError")


class Trouble(Enum):
    """What can be wrong with a server. The cure depends on whose it is."""

    SIGN_IN = auto()
    SILENCE = auto()
    BREAKDOWN = auto()  # it answers, but its database has stopped
    OTHER = auto()


class Database(ABC):
    def __init__(self, name: str | None) -> None:
        self.uri = ""
        self._name = name
        self._drivers: list[neo4j.Driver] = []  # the last is in use; another thread may still hold an earlier one

    def close(self) -> None:
        for driver in self._drivers:
            driver.close()

    def rows(self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> Rows:
        """Run a query for a user, giving plain Python values. Unless `write`, the server refuses any change."""

        def work(session: neo4j.Session) -> Rows:
            result = session.run(query, dict(parameters or {}))
            return Rows(result.keys(), (_plain(record.data()) for record in result))

        return self._run(work, write=write)

    def read(self, query: str, **parameters: Any) -> list[neo4j.Record]:
        """Read what the writer last wrote, also on a cluster."""
        return self._run(lambda session: session.execute_read(_records, [query], parameters), write=False)

    def write(self, *queries: str, **parameters: Any) -> list[neo4j.Record]:
        """Run `queries` in one transaction, and give the records of the last."""
        return self._run(lambda session: session.execute_write(_records, queries, parameters), write=True)

    @abstractmethod
    def _error(self, trouble: Trouble, cause: str) -> KbuildError:
        """`cause` with its cure."""

    def _await_restart(self) -> None:  # noqa: B027
        """If the server is known to be restarting, wait for that and connect again."""

    def _connect(self, uri: str, user: str, password: str | None, *, retry_seconds: float) -> None:
        try:
            driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(user, password) if password else None,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
                max_transaction_retry_time=retry_seconds,
                connection_timeout=_CONNECT_SECONDS,
            )
        except exceptions.ConfigurationError as error:
            raise UsageError(f"Cannot use the address {uri}: {error}") from error
        self.uri = uri
        self._drivers.append(driver)

    def _run(self, work: Callable[[neo4j.Session], _Result], *, write: bool) -> _Result:
        """A read is tried again if a load deleted what it was reading, or restarted the server."""
        mode, attempts = (neo4j.WRITE_ACCESS, 1) if write else (neo4j.READ_ACCESS, _READ_ATTEMPTS)
        while True:
            driver, attempts = self._drivers[-1], attempts - 1
            try:
                with self._session(driver, mode) as session:
                    return work(session)
            except _FAILURES as error:
                self._await_restart()
                has_restarted = driver is not self._drivers[-1]
                if not attempts or not (has_restarted or _code(error).endswith("EntityNotFound")):
                    raise self._translated(error, has_restarted=has_restarted) from error

    @contextmanager
    def _session(self, driver: neo4j.Driver, mode: str) -> Iterator[neo4j.Session]:
        bookmarks = driver.execute_query_bookmark_manager
        with driver.session(database=self._name, default_access_mode=mode, bookmark_manager=bookmarks) as session:
            try:
                yield session
            except KeyboardInterrupt:
                # Closing waits for the query. A cancelled session drops its connection, and the server ends the query.
                session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
                raise

    def _translated(self, error: Exception, *, has_restarted: bool) -> KbuildError:
        code = _code(error)
        if has_restarted or not isinstance(error, exceptions.Neo4jError):
            return self._error(Trouble.SILENCE, f"Neo4j at {self.uri} does not answer")
        if isinstance(error, exceptions.AuthError) or code.endswith("AuthenticationRateLimit"):
            return self._error(Trouble.SIGN_IN, f"{self.uri} refused the user name or password")
        if code.endswith("Statement.AccessMode"):
            return UsageError("This query writes, and queries are read-only. Add --write to allow it.")
        if code.endswith(("OutOfMemoryError", "TransactionMemoryLimit", "StackOverFlowError")):
            return UsageError(
                "The query needs more memory than Neo4j has. Ask for less at once: narrow it, or lower its limit."
            )
        message = (error.message or "no reason given").splitlines()[0].rstrip(". ")
        if re.match(r"Neo\.ClientError\.(Statement|Procedure|Schema)", code):
            message = re.sub(r"(: expected (?:[^,]+, ){5})(.+)( \(line )", r"\1…\3", message)
            return UsageError(f"Neo4j rejected the query: {message}.")
        return self._error(
            Trouble.BREAKDOWN if code.endswith(_BREAKDOWNS) else Trouble.OTHER, f"Neo4j failed: {message}"
        )


def _code(error: Exception) -> str:
    return error.code or "" if isinstance(error, exceptions.Neo4jError) else ""


def _records(
    transaction: neo4j.ManagedTransaction, queries: Sequence[str], parameters: dict[str, Any]
) -> list[neo4j.Record]:
    return [list(transaction.run(query, parameters)) for query in queries][-1]


def _plain(value: Any) -> Any:
    if isinstance(value, Date | DateTime | Time):
        return value.to_native()
    if isinstance(value, Duration):
        return value.iso_format()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | Point):
        return [_plain(item) for item in value]
    return value

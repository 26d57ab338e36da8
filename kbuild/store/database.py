"""One Neo4j database behind the official driver, with its errors as ours."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import neo4j
from neo4j import exceptions
from neo4j.spatial import Point
from neo4j.time import Date, DateTime, Duration, Time

from kbuild.errors import DatabaseError, UsageError
from kbuild.records.rows import Rows

_RETRY_SECONDS = 10.0


class Database:
    def __init__(self, uri: str, user: str, password: str | None, name: str | None, *, cure: str) -> None:
        """`cure` tells the user what to do when the server does not answer."""
        self.uri = uri
        self._name = name
        self._cure = cure
        with self._translated_errors():
            self._driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(user, password) if password else None,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
                max_transaction_retry_time=_RETRY_SECONDS,
                connection_timeout=_RETRY_SECONDS,
            )

    def close(self) -> None:
        self._driver.close()

    def rows(self, query: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> Rows:
        """Run a query for a user, giving plain Python values. Unless `write`, the server refuses any change."""
        mode = neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS
        with self._translated_errors(), self._session(mode) as session:
            result = session.run(query, dict(parameters or {}))
            return Rows(result.keys(), (_plain(record.data()) for record in result))

    def read(self, query: str, **parameters: Any) -> list[neo4j.Record]:
        """Read what the writer last wrote, also on a cluster."""
        with self._translated_errors(), self._session(neo4j.READ_ACCESS) as session:
            return session.execute_read(lambda transaction: list(transaction.run(query, parameters)))

    def write(self, *queries: str, **parameters: Any) -> list[neo4j.Record]:
        """Run `queries` in one transaction, and give the records of the last."""

        def work(transaction: neo4j.ManagedTransaction) -> list[neo4j.Record]:
            return [list(transaction.run(query, parameters)) for query in queries][-1]

        with self._translated_errors(), self._session(neo4j.WRITE_ACCESS) as session:
            return session.execute_write(work)

    def _session(self, mode: str) -> neo4j.Session:
        bookmarks = self._driver.execute_query_bookmark_manager
        return self._driver.session(database=self._name, default_access_mode=mode, bookmark_manager=bookmarks)

    @contextmanager
    def _translated_errors(self) -> Iterator[None]:
        try:
            yield
        except exceptions.AuthError as error:
            raise DatabaseError(f"{self.uri} refused the user name or password. {self._cure}") from error
        except exceptions.ConfigurationError as error:
            raise UsageError(f"Cannot use the address {self.uri}: {error}") from error
        except exceptions.Neo4jError as error:
            code, message = error.code or "", (error.message or "no reason given").splitlines()[0].rstrip(". ")
            if code.endswith("Statement.AccessMode"):
                raise UsageError("This query writes, and queries are read-only. Add --write to allow it.") from error
            if code.startswith("Neo.ClientError.Statement."):
                message = re.sub(r"(: expected (?:[^,]+, ){5})(.+)( \(line )", r"\1…\3", message)
                raise UsageError(f"Neo4j rejected the query: {message}.") from error
            raise DatabaseError(f"Neo4j failed: {message}. {self._cure}") from error
        except exceptions.DriverError as error:
            raise DatabaseError(f"Neo4j at {self.uri} does not answer. {self._cure}") from error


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

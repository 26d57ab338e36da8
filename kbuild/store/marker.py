"""The `KnowledgeBase` node: whose graph this is, whether it is complete, and which load may write."""

import secrets
from typing import Any

import msgspec

from kbuild.errors import DatabaseError
from kbuild.store.database import Database
from kbuild.store.schema import FORMAT, OWN_LABEL, RELATIONSHIPS
from kbuild.store.schema.state import KNOWLEDGE_BASE

MARKER_ID = "knowledgebase"
_MARKER = f"(marker:{KNOWLEDGE_BASE.label}:{OWN_LABEL} {{id: '{MARKER_ID}'}})"


class Marker(msgspec.Struct, frozen=True):
    owner: str
    format: int = FORMAT
    complete: bool = False
    fingerprint: str | None = None
    size: int = 0
    writing: bool = False


def read_marker(database: Database) -> Marker | None:
    rows = database.rows(f"MATCH {_MARKER} RETURN properties(marker) AS marker")
    if not rows:
        return None
    values = rows[0]["marker"]
    if (version := values.get("format", FORMAT)) > FORMAT:
        raise DatabaseError(f"The graph has format {version}, and this kbuild reads {FORMAT}. Upgrade kbuild.")
    return msgspec.convert(values, Marker)


def is_intact(database: Database, marker: Marker) -> bool:
    """False if a write was cut short, or if someone has deleted parts of the graph. The counts cost nothing."""
    counts = [f"COUNT {{ MATCH (:{OWN_LABEL}) }} - 1", *(f"COUNT {{ MATCH ()-[:{t}]->() }}" for t in RELATIONSHIPS)]
    [[size]] = database.read(f"RETURN {' + '.join(counts)}")
    return not marker.writing and size >= marker.size


class Writer:
    """One load's right to write. Taking it marks the graph incomplete.

    Every transaction locks the marker and checks that no later load has taken the right. So loads from different
    machines cannot interleave, and the last transaction of a killed load cannot land behind its successor's back.
    """

    def __init__(self, database: Database, owner: str) -> None:
        self.database = database
        self._load = secrets.token_hex(8)
        values = {"name": "kbuild", "owner": owner, "format": FORMAT, "complete": False, "load": self._load}
        database.write(f"MERGE {_MARKER} SET marker += $values", values=values)

    def write(self, query: str, **parameters: Any) -> None:
        """Run `query`, which ends without RETURN and may use `marker`."""
        guarded = (
            f"MATCH {_MARKER} SET marker.complete = false WITH marker WHERE marker.load = $load "
            f"CALL (marker) {{ {query} }} RETURN true"
        )
        if not self.database.write(guarded, load=self._load, **parameters):
            raise DatabaseError("Another load has begun to write to this database. Let it finish, then load again.")

    def mark(self, **values: Any) -> None:
        self.write("SET marker += $values", values=values)

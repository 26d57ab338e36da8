"""Reading all that follows from the nodes of one label, in bounded memory and always in the same order."""

from collections.abc import Iterator
from typing import Any

from kbuild.progress import Advance
from kbuild.store.database import Database
from kbuild.store.schema import OWN_LABEL

_NODES_PER_PAGE = 2_000
_LARGE_NODES_PER_PAGE = {"Document": 200, "RdfPart": 10}
# Ids begin with their label, so the index on them gives a label's nodes in order.
_IDS = f"MATCH (n:{OWN_LABEL}) WHERE $after < n.id < $end WITH n ORDER BY n.id LIMIT $size RETURN collect(n.id)"


class Pages:
    def __init__(self, database: Database, advance: Advance) -> None:
        self._database = database
        self._advance = advance

    def of(self, label: str, pattern: str, values: str) -> Iterator[list[list[Any]]]:
        """The `values` of each match of `pattern`, which goes on from a node `n`."""
        query = (
            f"UNWIND $ids AS id MATCH (n:{OWN_LABEL} {{id: id}}) WITH n WHERE n:{label} {pattern} "
            f"WITH [{values}] AS row ORDER BY row RETURN collect(row)"
        )
        after, end = f"{label.lower()}:", f"{label.lower()};"
        size = _LARGE_NODES_PER_PAGE.get(label, _NODES_PER_PAGE)
        while ids := self._database.read(_IDS, after=after, end=end, size=size)[0][0]:
            yield self._database.read(query, ids=ids)[0][0]
            self._advance(len(ids))
            after = ids[-1]

    def rows(self, label: str, pattern: str, values: str) -> Iterator[list[Any]]:
        for page in self.of(label, pattern, values):
            yield from page

    def has(self, relationship_type: str) -> bool:
        return bool(self._database.read(f"MATCH ()-[r:{relationship_type}]->() RETURN 1 LIMIT 1"))

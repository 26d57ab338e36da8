"""The wanted graph, as columns."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True)
class Graph:
    """Frames by label and by type, with the properties that the schema declares.

    Nodes have an `id` that is unique over all labels; relationships have the ids of their ends as `start` and `end`.
    """

    nodes: "dict[str, pl.DataFrame]"
    relationships: "dict[str, pl.DataFrame]"

    @property
    def size(self) -> int:
        return sum(frame.height for frame in (*self.nodes.values(), *self.relationships.values()))


def node_id(label: str, identity: str) -> str:
    """The same in every build and release: applications keep these."""
    return f"{label.lower()}:{hashlib.blake2b(identity.encode(), digest_size=8).hexdigest()}"

"""The wanted graph, as columns."""

import hashlib
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

    _Frames = dict[str, pl.DataFrame]


@dataclass(frozen=True)
class Graph:
    """Frames by label and by type, with the properties that the schema declares.

    Nodes have an `id` that is unique over all labels; relationships have the ids of their ends as `start` and `end`.
    """

    nodes: "_Frames"
    relationships: "_Frames"

    @property
    def size(self) -> int:
        return sum(frame.height for frame in (*self.nodes.values(), *self.relationships.values()))

    def plus(self, *, nodes: "_Frames | None" = None, relationships: "_Frames | None" = None) -> "Graph":
        """With more rows. Columns that one side lacks are null."""
        return Graph(_stacked(self.nodes, nodes or {}), _stacked(self.relationships, relationships or {}))


def _stacked(frames: "_Frames", more: "_Frames") -> "_Frames":
    import polars as pl

    return frames | {
        name: pl.concat([frames[name], frame], how="diagonal_relaxed") if name in frames else frame
        for name, frame in more.items()
    }


def node_id(label: str, identity: str) -> str:
    """The same in every build and release: applications keep these."""
    return f"{label.lower()}:{hashlib.blake2b(identity.encode(), digest_size=8).hexdigest()}"

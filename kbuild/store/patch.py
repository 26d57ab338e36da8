"""Changing one part of the stored graph without building the rest."""

import polars as pl

from kbuild.records.graph import Graph
from kbuild.store.bolt import write_difference
from kbuild.store.database import Database
from kbuild.store.difference import Difference, storable
from kbuild.store.marker import Writer
from kbuild.store.schema import NODES, OWN_LABEL, OWN_PROPERTY


def write_patch(writer: Writer, before: Graph, after: Graph) -> None:
    """The database holds `before`, with all relationships of its nodes, and is to hold `after` in its place.

    Relationships may also start outside that part. Each pair of ends has at most one of a type.
    """
    old, new = storable(_with_starts(before, after)), storable(_with_starts(after, before))
    stale, missing = {}, {}
    for name, frame in new.relationships.items():
        stale[name] = _elements(writer.database, name, _without(old.relationships[name], frame))
        missing[name] = _without(frame, old.relationships[name])
    own = {label: frame.filter(pl.col("id").is_in(_ids(after))) for label, frame in new.nodes.items()}
    changed = {label: frame.join(old.nodes[label], on=("id", "digest"), how="anti") for label, frame in own.items()}
    is_known = pl.col("id").is_in(_ids(before))
    difference = Difference(
        additions=Graph({label: frame.filter(~is_known) for label, frame in changed.items()}, missing),
        changed_nodes={label: frame.filter(is_known) for label, frame in changed.items()},
        stale_relationships=stale,
        stale_nodes=pl.DataFrame({"id": sorted({*_ids(before)} - {*_ids(after)})}, schema={"id": pl.String}),
    )
    write_difference(writer, difference, lambda amount: None)
    _update_digests(writer, old, new, _ids(before) + _ids(after))


def _ids(graph: Graph) -> list[str]:
    return [identifier for frame in graph.nodes.values() for identifier in frame["id"]]


def _without(frame: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    return frame.join(other, on=frame.columns, how="anti", nulls_equal=True, maintain_order="left")


def _with_starts(graph: Graph, other: Graph) -> Graph:
    """With a blank node for each start outside the part, so that its digest shows the part's share."""
    frames = [frame.select(id="start") for part in (graph, other) for frame in part.relationships.values()]
    starts = pl.concat(frames).unique().filter(~pl.col("id").is_in(_ids(graph) + _ids(other)))
    blanks = {label: starts.filter(pl.col("id").str.starts_with(f"{label.lower()}:")) for label in NODES}
    return storable(Graph({}, {})).plus(nodes=blanks).plus(nodes=graph.nodes, relationships=graph.relationships)


def _elements(database: Database, name: str, pairs: pl.DataFrame) -> pl.DataFrame:
    query = (
        f"UNWIND range(0, size($start) - 1) AS i MATCH (a:{OWN_LABEL} {{id: $start[i]}}) WITH a, i "
        f"MATCH (a)-[r:{name}]->(b) WHERE b.id = $end[i] AND r.{OWN_PROPERTY} "
        "RETURN collect(a.id), collect(elementId(r))"
    )
    [found] = database.read(query, **pairs.select("start", "end").to_dict(as_series=False)) if pairs.height else [None]
    return pl.DataFrame(found and list(found), schema={"start": pl.String, "element": pl.String}, orient="col")


def _update_digests(writer: Writer, old: Graph, new: Graph, own: list[str]) -> None:
    """A digest is an exclusive or over a node's relationships, so their change alone gives the new one."""
    both = pl.concat(frame.select("id", "digest") for graph in (old, new) for frame in graph.nodes.values())
    changes = both.filter(~pl.col("id").is_in(own)).group_by("id").agg(pl.col("digest").bitwise_xor())
    change_of = dict(changes.filter(pl.col("digest") != 0).iter_rows())
    if change_of:
        node = f"MATCH (n:{OWN_LABEL} {{id: $id[i]}})"
        each = f"UNWIND range(0, size($id) - 1) AS i {node}"
        [[ids, digests]] = writer.database.read(f"{each} RETURN collect(n.id), collect(n.digest)", id=list(change_of))
        updated = [digest ^ change_of[identifier] for identifier, digest in zip(ids, digests, strict=True)]
        writer.write(f"{each} SET n.digest = $digest[i]", id=ids, digest=updated)

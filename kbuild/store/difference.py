"""What must change in the database to make it the wanted graph.

Each node stores a digest of its properties and outgoing relationships. Only where that differs are the relationships
read and compared, so the work follows the size of the change, and the database is the only record of what it holds.
"""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl
from neo4j.time import Date

from kbuild.records.graph import Graph
from kbuild.store.database import Database
from kbuild.store.marker import MARKER_ID, is_intact, read_marker
from kbuild.store.schema import NODES, OWN_LABEL, OWN_PROPERTY, RELATIONSHIPS
from kbuild.store.schema.declarations import Property, Relationship
from kbuild.store.schema.texts import OF_MESSAGES

_COLUMN_TYPES: dict[str, pl.DataType] = {
    "string": pl.String(),
    "integer": pl.Int64(),
    "float": pl.Float64(),
    "boolean": pl.Boolean(),
    "date": pl.Date(),
    "datetime": pl.Datetime("us", "UTC"),
}
LIST_SEPARATOR = "\x1f"  # the importer's, so no item of a list may hold it
_IDS_PER_PAGE = 200_000
_STARTS_PER_READ = 2_000


@dataclass(frozen=True)
class Difference:
    additions: Graph
    changed_nodes: dict[str, pl.DataFrame]
    stale_relationships: dict[str, pl.DataFrame]  # `start` and `element`, Neo4j's own id
    stale_nodes: pl.DataFrame  # `id`

    @property
    def size(self) -> int:
        frames = (*self.changed_nodes.values(), *self.stale_relationships.values(), self.stale_nodes)
        return self.additions.size + sum(frame.height for frame in frames)


def storable(graph: Graph) -> Graph:
    """`graph` with exactly the schema's frames, columns and types, and each node's `digest`."""
    relationships = {
        name: _conformed(graph.relationships.get(name), ("start", "end"), declared.properties)
        for name, declared in RELATIONSHIPS.items()
    }
    outgoing = (
        pl.concat(
            frame.select(id="start", outgoing=frame.hash_rows(seed))
            for seed, frame in enumerate(relationships.values())
        )
        .group_by("id")
        .agg(pl.col("outgoing").bitwise_xor())
    )
    nodes = {}
    for label, node in NODES.items():
        frame = _conformed(graph.nodes.get(label), ("id",), node.properties)
        digest = pl.col("digest").xor(pl.col("outgoing").fill_null(0)).reinterpret(signed=True)
        frame = frame.with_columns(digest=frame.hash_rows()).join(outgoing, on="id", how="left", maintain_order="left")
        nodes[label] = frame.with_columns(digest=digest).drop("outgoing")
    return Graph(nodes, relationships)


def find_difference(database: Database, wanted: Graph, stored: pl.DataFrame) -> Difference:
    """`wanted` is `storable`, and `stored` comes from `stored_digests`."""
    digests = pl.concat(frame.select("id", "digest") for frame in wanted.nodes.values())
    settled = stored.join(digests, on=("id", "digest"), how="semi")
    suspects = stored.join(settled, on="id", how="anti")
    unsettled = {label: frame.join(settled, on="id", how="anti") for label, frame in wanted.nodes.items()}

    missing, stale = {}, {}
    for name, frame in wanted.relationships.items():
        # Ids begin with their label.
        labels = pl.col("id").str.split(":").list.first().is_in([n.label.lower() for n in RELATIONSHIPS[name].start])
        present = _stored_relationships(database, RELATIONSHIPS[name], suspects.filter(labels)["id"], frame.schema)
        needed = frame.join(settled, left_on="start", right_on="id", how="anti")
        kept = present.unique(frame.columns).join(needed, on=frame.columns, how="semi", nulls_equal=True)
        missing[name] = needed.join(kept, on=frame.columns, how="anti", nulls_equal=True) if kept.height else needed
        stale[name] = present.join(kept, on="element", how="anti").select("start", "element")
    return Difference(
        additions=Graph({label: new.join(stored, on="id", how="anti") for label, new in unsettled.items()}, missing),
        changed_nodes={label: frame.join(stored, on="id", how="semi") for label, frame in unsettled.items()},
        stale_relationships=stale,
        stale_nodes=suspects.join(digests, on="id", how="anti").select("id"),
    )


def _conformed(frame: pl.DataFrame | None, keys: tuple[str, ...], properties: Mapping[str, Property]) -> pl.DataFrame:
    schema: dict[str, pl.DataType] = dict.fromkeys(keys, pl.String())
    for name, declared in properties.items():
        scalar = _COLUMN_TYPES[declared.type.removesuffix("[]")]
        schema[name] = pl.List(scalar) if declared.type.endswith("[]") else scalar
    if frame is None:
        return pl.DataFrame(schema=schema)
    frame = frame.with_columns(
        pl.lit(None).alias(name) for name in properties.keys() & OF_MESSAGES.keys() - {*frame.columns}
    )
    frame = frame.select(pl.col(name).cast(column_type) for name, column_type in schema.items())
    items = pl.element().str.replace_all(LIST_SEPARATOR, " ", literal=True)
    frame = frame.with_columns(pl.col(pl.List(pl.String)).list.eval(items))
    # The importer cannot store an empty list, so neither writer does.
    lists = [name for name, column_type in schema.items() if column_type == pl.List]
    return frame.with_columns(pl.when(pl.col(name).list.len() > 0).then(name) for name in lists)


def stored_digests(database: Database) -> pl.DataFrame:
    """Each node's `id` and `digest`. After a write that was cut short no digest is given, so that all is compared."""
    query = (
        f"MATCH (n:{OWN_LABEL}) WHERE n.id > $after WITH n ORDER BY n.id LIMIT {_IDS_PER_PAGE} "
        "RETURN collect(n.id), collect(coalesce(n.digest, 0))"
    )
    pages, after = [], ""
    while True:
        [[ids, digests]] = database.read(query, after=after)
        pages.append(pl.DataFrame([ids, digests], schema={"id": pl.String, "digest": pl.Int64}, orient="col"))
        if len(ids) < _IDS_PER_PAGE:
            break
        after = ids[-1]
    marker = read_marker(database)
    trusted = pl.when(pl.lit(bool(marker and marker.size and is_intact(database, marker)))).then("digest")
    return pl.concat(pages).filter(pl.col("id") != MARKER_ID).with_columns(trusted)


def _stored_relationships(
    database: Database, declared: Relationship, starts: pl.Series, schema: pl.Schema
) -> pl.DataFrame:
    values = ", ".join(["id", "b.id", *(f"r.{name}" for name in declared.properties), "elementId(r)"])
    query = (
        f"UNWIND $ids AS id MATCH (:{OWN_LABEL} {{id: id}})-[r:{declared.type}]->(b) "
        f"WHERE r.{OWN_PROPERTY} RETURN collect([{values}])"
    )
    columns = {**schema, "element": pl.String()}
    frames = [pl.DataFrame(schema=columns)]
    for offset in range(0, starts.len(), _STARTS_PER_READ):
        [[rows]] = database.read(query, ids=starts.slice(offset, _STARTS_PER_READ).to_list())
        if pl.Date in columns.values():
            rows = [[value.to_native() if isinstance(value, Date) else value for value in row] for row in rows]
        frames.append(pl.DataFrame(rows, schema=columns, orient="row"))
    return pl.concat(frames)

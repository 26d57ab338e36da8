"""Writing a difference over Bolt, which works on every server."""

from collections.abc import Iterator

import polars as pl

from kbuild.progress import Advance
from kbuild.store.database import Database
from kbuild.store.difference import Difference
from kbuild.store.marker import Writer
from kbuild.store.schema import NODES, OWN_LABEL, OWN_PROPERTY, index_statements
from kbuild.store.schema.declarations import Node

_ROWS_PER_TRANSACTION = 10_000
_BYTES_PER_TRANSACTION = 8_000_000
_INDEX_SECONDS = 24 * 3600
_OUR_INDEXES = (
    "SHOW INDEXES YIELD name, state, owningConstraint WHERE name STARTS WITH 'kbuild_' "
    "RETURN name, state, owningConstraint, name = 'kbuild_id' AND owningConstraint IS NULL AS is_orphan"
)


def create_indexes(database: Database) -> None:
    """They fill in the background, also while the constraint, which blocks, is made."""
    constraint, *indexes = statements = index_statements()
    present = database.read(_OUR_INDEXES)
    # A full disk leaves an index failed for good, and a crash can leave that of the constraint without it.
    broken = [index for index in present if index["state"] == "FAILED" or index["is_orphan"]]
    for index in broken:
        database.write(f"DROP {'CONSTRAINT' if index['owningConstraint'] else 'INDEX'} `{index['name']}` IF EXISTS")
    if broken or len(present) != len(statements):
        database.write(*indexes)
        database.write(constraint)


def await_indexes(database: Database) -> None:
    """Ours alone: one of the user's may take hours, or have failed."""
    for index in database.read(_OUR_INDEXES):
        if index["state"] != "ONLINE":
            database.write("CALL db.awaitIndex($name, $seconds)", name=index["name"], seconds=_INDEX_SECONDS)


def write_difference(writer: Writer, difference: Difference, advance: Advance) -> None:
    def each_row(frame: pl.DataFrame, action: str) -> None:
        # Columns cost a third of what a map a row does to send.
        query = f"UNWIND range(0, size(${frame.columns[0]}) - 1) AS i {action}"
        for batch in _batches(frame):
            writer.write(query, **batch.to_dict(as_series=False))
            advance(batch.height)

    node = f"MATCH (n:{OWN_LABEL} {{id: $id[i]}})"
    for name, frame in difference.stale_relationships.items():
        # Neo4j reuses its ids, so check that this one still means a relationship of ours.
        each_row(
            frame,
            f"MATCH ()-[r:{name}]->() WHERE elementId(r) = $element[i] "
            f"WITH r, i WHERE r.{OWN_PROPERTY} AND startNode(r).id = $start[i] DELETE r",
        )
    # A node that the user's own relationships hold on to is emptied instead. It fills again if its id returns.
    labels = ":".join(label for declared in NODES.values() for label in (declared.label, *_subtype_labels(declared)))
    properties = sorted({f"n.{name}" for declared in NODES.values() for name in (*declared.properties, "digest")})
    each_row(
        difference.stale_nodes,
        f"{node} WITH n, EXISTS {{ (n)--() }} AS held "
        f"FOREACH (_ IN CASE WHEN held THEN [1] END | REMOVE n:{labels}, {', '.join(properties)}) "
        "FOREACH (_ IN CASE WHEN NOT held THEN [1] END | DELETE n)",
    )
    for label, declared in NODES.items():
        for labels, frame in by_labels(declared, difference.changed_nodes[label]):
            others = "".join(
                f" REMOVE n:{other}" for other in _subtype_labels(declared) if other not in labels.split(":")
            )
            each_row(frame, f"{node} SET n:{labels}, n += {{{_values(frame.columns)}}}{others}")
        for labels, frame in by_labels(declared, difference.additions.nodes[label]):
            each_row(frame, f"CREATE (:{labels} {{{_values(frame.columns)}}})")
    for name, frame in difference.additions.relationships.items():
        values = ", ".join(filter(None, [f"{OWN_PROPERTY}: true", _values(frame.columns[2:])]))
        each_row(
            frame,
            f"MATCH (a:{OWN_LABEL} {{id: $start[i]}}) MATCH (b:{OWN_LABEL} {{id: $end[i]}}) "
            f"CREATE (a)-[:{name} {{{values}}}]->(b)",
        )


def by_labels(declared: Node, frame: pl.DataFrame) -> Iterator[tuple[str, pl.DataFrame]]:
    """The rows of `frame` grouped by their labels, which are joined by colons."""
    common = f"{declared.label}:{OWN_LABEL}"
    for kind, subtype in declared.subtypes.items():
        yield f"{common}:{subtype.label}", frame.filter(kind=kind)
    yield (
        common,
        frame.filter(~pl.col("kind").fill_null("").is_in(list(declared.subtypes))) if declared.subtypes else frame,
    )


def _subtype_labels(declared: Node) -> list[str]:
    return [subtype.label for subtype in declared.subtypes.values()]


def _values(columns: list[str]) -> str:
    return ", ".join(f"{name}: ${name}[i]" for name in columns)


def _batches(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Bounded in bytes as well as rows, since a row can hold a whole book."""
    if frame.is_empty():
        return
    row_bytes = pl.sum_horizontal(
        pl.lit(_BYTES_PER_TRANSACTION // _ROWS_PER_TRANSACTION, pl.Int64),
        pl.selectors.string().str.len_bytes(),
        pl.selectors.list().list.len() * 16,
    )
    numbered = frame.with_columns(batch=row_bytes.cum_sum() // _BYTES_PER_TRANSACTION)
    yield from numbered.partition_by("batch", include_key=False)

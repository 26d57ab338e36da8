"""The same columns as files for Neo4j's offline importer, which fills an empty private database fastest."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from kbuild.records.graph import Graph
from kbuild.store.bolt import by_labels
from kbuild.store.database import Database
from kbuild.store.difference import LIST_SEPARATOR
from kbuild.store.schema import NODES, OWN_PROPERTY

_FIELD_TYPES: dict[object, str] = {
    pl.String: "string",
    pl.Int64: "long",
    pl.Float64: "double",
    pl.Boolean: "boolean",
    pl.Date: "date",
}


def holds_only_marker(database: Database) -> bool:
    """Whether importing, which replaces the database, would lose nothing: no data, no index of the user's."""
    [[nodes]] = database.read("MATCH (n) RETURN count(n)")
    [[relationships]] = database.read("MATCH ()-[r]->() RETURN count(r)")
    foreign = "SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'kbuild_'"
    return nodes == 1 and not relationships and not database.read(foreign)


def write_import_files(graph: Graph, folder: Path) -> list[str]:
    """Write the `storable` graph into `folder`, and give the importer's arguments."""
    # Numbering the nodes here spares the importer its own table of ids.
    nodes, count = [], 0
    for label, whole in graph.nodes.items():
        for labels, part in by_labels(NODES[label], whole):
            number = pl.int_range(count, count + part.height, dtype=pl.Int64).alias(":ID")
            nodes.append(part.with_columns(number, pl.lit(labels.replace(":", LIST_SEPARATOR)).alias(":LABEL")))
            count += part.height
    numbers = pl.concat(frame.select("id", ":ID") for frame in nodes)
    relationships = []
    for name, frame in graph.relationships.items():
        for end, column in (("start", ":START_ID"), ("end", ":END_ID")):
            ends = numbers.rename({"id": end, ":ID": column})
            frame = frame.join(ends, on=end, how="left", maintain_order="left").drop(end)
        relationships.append(frame.with_columns(pl.lit(name).alias(":TYPE"), pl.lit(True).alias(OWN_PROPERTY)))

    arguments: list[str] = []
    for option, frames in (("nodes", nodes), ("relationships", relationships)):
        for table in _few_tables(frames):
            path = folder / f"{len(arguments)}.csv"
            fields = table.select(_as_field(*column) for column in table.collect_schema().items())
            fields.sink_csv(path, quote_style="non_numeric")
            # Relative to the importer's working folder, since it takes these as patterns.
            arguments.append(f"--{option}={folder.name}/{path.name}")
    longest_text = graph.nodes["Document"].select(pl.col("text").str.len_chars().max()).item() or 0
    return [
        *arguments,
        "--multiline-fields=true",  # its parallel form, v2, guesses where rows start and fails on real text
        f"--array-delimiter=U+{ord(LIST_SEPARATOR):04X}",
        f"--read-buffer-size={max(2**22, 4 * longest_text)}",
        f"--report-file={folder.name}/report",
        "--id-type=actual",
        "--high-parallel-io=off",
        "--max-off-heap-memory=25%",
        "--bad-tolerance=0",
        "--verbose",  # or its log names no cause
    ]


def _few_tables(frames: list[pl.DataFrame]) -> Iterator[pl.LazyFrame]:
    """The same rows in the same order. The importer idles at each file, so frames share one until a type conflicts."""
    together: list[pl.LazyFrame] = []
    types: dict[str, pl.DataType] = {}
    for frame in frames:
        if frame.is_empty():
            continue
        if any(types.get(name, column_type) != column_type for name, column_type in frame.schema.items()):
            yield pl.concat(together, how="diagonal")
            together, types = [], {}
        together.append(frame.lazy())
        types |= frame.schema
    if together:
        yield pl.concat(together, how="diagonal")


def _as_field(name: str, column_type: pl.DataType) -> pl.Expr:
    if name.startswith(":"):
        return pl.col(name)
    if isinstance(column_type, pl.Datetime):
        return pl.col(name).dt.strftime("%FT%TZ[UTC]").alias(f"{name}:datetime")
    if isinstance(column_type, pl.List):
        joined = pl.col(name).cast(pl.List(pl.String)).list.join(LIST_SEPARATOR)
        return joined.alias(f"{name}:{_FIELD_TYPES[column_type.inner.base_type()]}[]")
    return pl.col(name).alias(f"{name}:{_FIELD_TYPES[column_type.base_type()]}")

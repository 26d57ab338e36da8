"""The same columns as files for Neo4j's offline importer, which fills an empty private database fastest."""

from pathlib import Path

import polars as pl

from kbuild.records.graph import Graph
from kbuild.store.bolt import by_labels
from kbuild.store.database import Database
from kbuild.store.schema import NODES, OWN_PROPERTY


def holds_only_marker(database: Database) -> bool:
    """Whether importing, which replaces the database, would lose nothing: no data, no index of the user's."""
    [[nodes]] = database.read("MATCH (n) RETURN count(n)")
    [[relationships]] = database.read("MATCH ()-[r]->() RETURN count(r)")
    foreign = database.read("SHOW INDEXES YIELD name, type WHERE type <> 'LOOKUP' AND NOT name STARTS WITH 'kbuild_'")
    return nodes == 1 and not relationships and not foreign


def write_import_files(graph: Graph, folder: Path) -> list[str]:
    """Write the `storable` graph into `folder`, and give the importer's arguments."""
    arguments = ["--input-type=parquet", "--id-type=actual", "--strict=true", "--bad-tolerance=0"]

    def add(option: str, name: str, frame: pl.DataFrame) -> None:
        if frame.height:
            path = folder / f"{len(arguments)}.parquet"
            frame.write_parquet(path, compression="uncompressed", statistics=False)
            arguments.append(f"--{option}={name}={path}")

    # Numbering the nodes here spares the importer its own table of ids.
    numbered, count = [], 0
    for label, whole in graph.nodes.items():
        for labels, part in by_labels(NODES[label], whole):
            frame = part.with_columns(pl.int_range(count, count + part.height, dtype=pl.Int64).alias(":ID"))
            add("nodes", labels, frame)
            numbered.append(frame.select("id", ":ID"))
            count += frame.height
    numbers = pl.concat(numbered)
    for name, frame in graph.relationships.items():
        for end, column in (("start", ":START_ID"), ("end", ":END_ID")):
            ends = numbers.rename({"id": end, ":ID": column})
            frame = frame.join(ends, on=end, how="left", maintain_order="left").drop(end)
        add("relationships", name, frame.with_columns(pl.lit(True).alias(OWN_PROPERTY)))
    return [*arguments, f"--report-file={folder / 'report'}"]

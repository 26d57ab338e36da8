"""Reading parts of the stored graph back as columns."""

from collections.abc import Mapping, Sequence
from functools import cache

import polars as pl

from kbuild.records.graph import Graph
from kbuild.store.database import Database
from kbuild.store.difference import storable
from kbuild.store.schema import OWN_LABEL, OWN_PROPERTY

_ROWS_PER_READ = 5_000
_ENDS = {"start": pl.String, "end": pl.String}


def column_types(label: str, properties: Sequence[str]) -> pl.Schema:
    return _empty_graph().nodes[label].select("id", *properties).schema


@cache
def _empty_graph() -> Graph:
    return storable(Graph({}, {}))


def read_graph(database: Database, nodes: Mapping[str, Sequence[str]], types: Sequence[str] = ()) -> Graph:
    """The nodes with these labels, with the given properties; and the ends of the relationships of these types."""
    relationships = {}
    for name in types:
        [ends] = database.read(f"MATCH (a)-[r:{name}]->(b) WHERE r.{OWN_PROPERTY} RETURN collect(a.id), collect(b.id)")
        relationships[name] = pl.DataFrame(list(ends), schema=_ENDS, orient="col")
    return Graph({label: _nodes(database, label, names) for label, names in nodes.items()}, relationships)


def _nodes(database: Database, label: str, properties: Sequence[str]) -> pl.DataFrame:
    schema = column_types(label, properties)
    dates = [name for name, column_type in schema.items() if column_type == pl.Date]
    values = ", ".join(f"toString(n.{name})" if name in dates else f"n.{name}" for name in schema)
    plain = {name: pl.String() if name in dates else column_type for name, column_type in schema.items()}
    [[ids]] = database.read(f"MATCH (n:{label}:{OWN_LABEL}) RETURN collect(n.id)")
    frames = [pl.DataFrame(schema=plain)]
    for offset in range(0, len(ids), _ROWS_PER_READ):
        query = f"UNWIND $ids AS id MATCH (n:{OWN_LABEL} {{id: id}}) RETURN collect([{values}])"
        [[rows]] = database.read(query, ids=ids[offset : offset + _ROWS_PER_READ])
        frames.append(pl.DataFrame(rows, schema=plain, orient="row"))
    return pl.concat(frames).with_columns(pl.col(dates).str.to_date("%F"))

"""The networks of a graph, as a learner sees them."""

import hashlib
from typing import NamedTuple

import polars as pl

from kbuild.pipeline.items import CODE_TEXT
from kbuild.records.graph import Graph
from kbuild.records.mail import PERSON
from kbuild.records.topics import CODE, ITEMS, PEOPLE

_LINKS = {PEOPLE: "WROTE_TO", ITEMS: "LINKS_TO", CODE: "DEPENDS_ON"}


class Network(NamedTuple):
    members: pl.DataFrame  # `id` and `name`, sorted by id; for code also `text`
    links: pl.DataFrame  # `start` and `end`, as row numbers of members, and `weight`; sorted

    def fingerprint(self) -> str:
        digest = hashlib.sha256(self.members.drop("name").write_csv().encode())
        for column in self.links:
            digest.update(column.to_numpy().tobytes())
        return digest.hexdigest()[:32]


def network_of(graph: Graph, name: str) -> Network | None:
    """None if the graph has no such links."""
    links = graph.relationships.get(_LINKS[name])
    if links is None or links.is_empty():
        return None
    links = links.select("start", "end", pl.col("weight").cast(pl.Float64))
    links = links.filter(pl.col("start") != pl.col("end"), pl.col("weight") > 0)
    is_linked = pl.col("id").is_in(pl.concat([links["start"].unique(), links["end"].unique()]).implode())
    if name == CODE:
        members = _code_members(graph.nodes["Code"], is_linked)
    else:
        nodes = graph.nodes["Item"] if name == ITEMS else graph.nodes["Correspondent"].filter(kind=PERSON)
        members = nodes.filter(is_linked).select("id", "name")
    members = members.sort("id")
    numbers = pl.int_range(members.height, dtype=pl.Int32, eager=True)
    links = links.with_columns(pl.col("start", "end").replace_strict(members["id"], numbers, default=None)).drop_nulls()
    return Network(members, links.sort(links.columns)) if links.height else None


def _code_members(code: pl.DataFrame, is_linked: pl.Expr) -> pl.DataFrame:
    """Top-level classes, and modules that do more than hold them."""
    texts = code.sort("id").group_by("unit").agg(text=CODE_TEXT.str.join(" "), parts=pl.len())
    is_linked_file = is_linked & pl.col("line").is_not_null()
    return (
        code.join(texts, left_on="id", right_on="unit")
        .filter((pl.col("kind") != "module") | (pl.col("parts") > 1) | is_linked_file)
        .select("id", "name", "text")
    )

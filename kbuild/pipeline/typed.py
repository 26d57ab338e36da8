"""Joining learned types to each build, without the sampler's imports."""

import hashlib
import shlex

import polars as pl
from msgspec.structs import replace

from kbuild.link.types import with_typing
from kbuild.records.graph import Graph, node_id
from kbuild.records.learned import Joined, Learned, Outcome
from kbuild.records.types import ConceptType, predicate_id


def facts_in(graph: Graph, table: str | None) -> pl.DataFrame:
    """`start`, `predicate` and `end`, sorted: of the whole graph, or of the dataset with the path `table`."""
    facts = graph.relationships["FACT"].select("start", "predicate", "end")
    if table:
        links = graph.relationships
        stated = (
            graph.nodes["Statement"]
            .select("id", "predicate")
            .join(links["STATED_IN"].filter(end=node_id("Dataset", table)).select(id="start"), on="id")
            .join(links["SUBJECT"].select(id="start", start="end"), on="id")
            .join(links["OBJECT"].select("end", id="start"), on="id")
        )
        facts = facts.join(stated, on=facts.columns, how="semi")
    return facts.sort(facts.columns)


def fingerprint_of(facts: pl.DataFrame) -> str:
    return hashlib.sha256(facts.write_csv().encode()).hexdigest()[:32]


def with_types(graph: Graph, learned: Learned) -> Joined:
    typing = learned.types
    assert typing
    facts = facts_in(graph, typing.table)
    concepts = set(graph.nodes["Concept"]["id"])
    present = {*facts["start"], *facts["end"], *map(predicate_id, facts["predicate"].unique())}

    def kept(groups: list[list[str]]) -> list[list[str]]:
        return [rest for group in groups if (rest := [id_ for id_ in group if id_ in present])]

    types = [
        ConceptType(members, [keyword for keyword in found.keywords if keyword in concepts])
        for found in typing.types
        if (members := kept(found.members))
    ]
    remaining = replace(typing, types=types, relations=kept(typing.relations))
    if not types or not remaining.relations:
        return Joined(graph, replace(learned, types=None), [])
    if remaining != typing:
        remaining = replace(remaining, fingerprint="")  # what was dropped does not come back with its facts
    size = sum(len(names) for found in types for names in found.members)
    command = shlex.join(["learn", "types", *filter(None, [typing.table])])
    outcome = Outcome("types", command, size, remaining.fingerprint != fingerprint_of(facts))
    return Joined(with_typing(graph, facts, remaining), replace(learned, types=remaining), [outcome])

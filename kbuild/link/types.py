"""Learned types and groups of predicates as nodes. Their names come from what the graph holds now."""

import polars as pl

from kbuild.link.documents import ids_for
from kbuild.records.graph import Graph
from kbuild.records.types import Typing, predicate_id

_IN_NAME = 3
_ROLES = 4
_PLURALS = {"person": "people", **{kind: f"{kind}s" for kind in ("organization", "place", "event", "product", "term")}}


def with_typing(graph: Graph, facts: pl.DataFrame, typing: Typing) -> Graph:
    """`facts` has `start`, `predicate` and `end`."""
    members = _members(graph, facts, typing)
    predicates = _predicates(facts, typing)
    relations = _numbered(predicates, "Relation", "relations", predicates="name")
    types = _numbered(members, "Type", "types", kind=pl.col("kind").mode().min())
    members = members.join(types.select("group", type="id"), on="group")
    typed = facts.join(members.select(start="id", start_type="type"), on="start").join(
        members.select(end="id", end_type="type"), on="end"
    )
    blocks = (
        typed.join(predicates.select("group", predicate="name"), on="predicate")
        .group_by("start_type", "group", "end_type", "predicate")
        .len()
        .sort("len", "predicate", descending=(True, False))
        .group_by("start_type", "group", "end_type")
        .agg(pl.col("predicate").first(), facts=pl.col("len").sum())
        .join(relations.select("group", relation="key"), on="group")
        .select("relation", "predicate", "facts", start="start_type", end="end_type")
    )
    names = dict(graph.nodes["Concept"].select("id", "name").iter_rows())
    keywords = pl.Series([[names[id_] for id_ in found.keywords] for found in typing.types], dtype=pl.List(pl.String))
    types = types.with_columns(keywords=pl.lit(keywords).gather("group")).join(_roles(typed), on="id", how="left")
    subjects = pl.col("keywords").list.head(_IN_NAME).list.join(", ")
    what = pl.concat_str(
        pl.col("kind").replace_strict(_PLURALS, default=pl.when(subjects != "").then(pl.lit("names"))),
        pl.when(subjects != "").then(pl.format("({})", subjects)),
        separator=" ",
        ignore_nulls=True,
    )
    name = pl.concat_str(pl.when(what != "").then(what), "name", separator=": ", ignore_nulls=True)
    return graph.plus(
        nodes={"Type": types.with_columns(name=name).drop("group"), "Relation": relations.drop("group")},
        relationships={
            "HAS_TYPE": members.select("facts", "variant_of", start="id", end="type"),
            "BLOCK": blocks,
        },
    )


def _members(graph: Graph, facts: pl.DataFrame, typing: Typing) -> pl.DataFrame:
    rows = [
        (group, names[0], id_) for group, found in enumerate(typing.types) for names in found.members for id_ in names
    ]
    counts = pl.concat([facts["start"], facts["end"]]).alias("id").value_counts(name="facts")
    # A table's word counts as a term merely for its small letters.
    kind = pl.when(kind="term", documents=0).then(pl.lit("other")).otherwise("kind")
    usual = pl.col("name").first().over("variants")
    return (
        pl.DataFrame(rows, schema=("group", "variants", "id"), orient="row")
        .join(counts, on="id")
        .join(graph.nodes["Concept"].select("id", "name", kind=kind), on="id")
        .sort("facts", "name", "id", descending=(True, False, False))
        .with_columns(variant_of=pl.when(~pl.col("variants").is_first_distinct()).then(usual))
    )


def _predicates(facts: pl.DataFrame, typing: Typing) -> pl.DataFrame:
    groups = {id_: group for group, ids in enumerate(typing.relations) for id_ in ids}
    counts = facts["predicate"].alias("name").value_counts(name="facts")
    group = pl.Series([groups.get(predicate_id(name)) for name in counts["name"]], dtype=pl.Int64)
    return counts.with_columns(id="name", group=group).drop_nulls().sort("facts", "name", descending=(True, False))


def _numbered(members: pl.DataFrame, label: str, prefix: str, **more: pl.Expr | str) -> pl.DataFrame:
    """A node for each `group` of `members`, which come best first. An id lasts as long as the best member does."""
    groups = (
        members.group_by("group", maintain_order=True)
        .agg(
            pl.col("id").first(),
            pl.col("name").head(_IN_NAME).str.join(", "),
            pl.col("facts").sum(),
            size=pl.len(),
            **more,
        )
        .sort("facts", descending=True, maintain_order=True)
        .with_row_index("position", 1)
    )
    return groups.with_columns(ids_for(label, groups["id"]), key=pl.format(f"{prefix}/{{}}", "position"))


def _roles(typed: pl.DataFrame) -> pl.DataFrame:
    """For each type's `id`, the places in facts that mark its members. A dash stands for the member."""
    roles = pl.concat(
        [
            typed.select(id="start_type", member="start", role="– " + pl.col("predicate")),
            typed.select(id="end_type", member="end", role=pl.col("predicate") + " –"),
        ]
    )
    marked = pl.col("len").cast(pl.Float64) ** 2 / pl.col("len").sum().over("role").sqrt()
    counts = roles.unique().group_by("id", "role").len().sort(marked, "role", descending=(True, False))
    return counts.group_by("id").agg(roles=pl.col("role").head(_ROLES))

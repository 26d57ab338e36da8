"""`learn schema`: from the graph's entities to instances, and from the result to the graph."""

from collections import defaultdict

import msgspec
import polars as pl
from msgspec.structs import replace

from kbuild.errors import NotLearnedError, UsageError
from kbuild.learn.relations import learn_schema
from kbuild.link.documents import ids_for
from kbuild.pipeline.versions import digest
from kbuild.records.graph import Graph
from kbuild.records.learned import Joined, Learned, Outcome
from kbuild.records.mentions import TERM
from kbuild.records.relations import CLASS, Instance, Schema

_LEAST_MEMBERS = 3  # of a class
_LEAST_FACTS = 5  # for their predicate to name a relation


def schema_of_entities(graph: Graph, by: str, window: int | None, method: str) -> Schema:
    """The instances are the names in the documents, and their concepts the kinds or classes of what they name."""
    entities = _entities(graph, by)
    if by == CLASS and "IS_A" not in graph.relationships:
        raise NotLearnedError("classes", "learn taxonomy")
    schema = learn_schema(_instances(graph, entities), window, method)
    if not schema.relations:
        raise UsageError(
            f"No document names entities of one {by} near those of another. "
            "Load more text without --quick, or give the path of annotations."
        )
    predicates = _predicates(graph, entities)
    relations = [replace(one, predicate=predicates.get((one.source, one.target))) for one in schema.relations]
    return replace(schema, relations=relations, by=by, fingerprint=_fingerprint(graph, entities))


def with_schema(graph: Graph, learned: Learned) -> Joined:
    schema, stale = learned.schema, False
    assert schema
    if schema.by:
        entities = _entities(graph, schema.by)
        present = set(entities["category"])
        schema = replace(
            schema,
            instances={name: count for name, count in schema.instances.items() if name in present},
            relations=[one for one in schema.relations if {one.source, one.target} <= present],
        )
        stale = schema.fingerprint != _fingerprint(graph, entities)
    if not schema.relations:
        return Joined(graph, replace(learned, schema=None), [])
    categories = pl.DataFrame({"name": list(schema.instances), "instances": list(schema.instances.values())})
    links = pl.DataFrame(msgspec.to_builtins(schema.relations), infer_schema_length=None)
    joined = graph.plus(
        nodes={"Category": categories.with_columns(ids_for("Category", categories["name"]))},
        relationships={
            "RELATES_TO": links.with_columns(
                start=ids_for("Category", links["source"]), end=ids_for("Category", links["target"])
            )
        },
    )
    return Joined(joined, replace(learned, schema=schema), [Outcome("relations", "learn schema", links.height, stale)])


def _entities(graph: Graph, by: str) -> pl.DataFrame:
    """`id`, `aliases` and `category` of the named concepts that documents mention."""
    named = graph.nodes["Concept"].filter(pl.col("kind") != TERM, pl.col("documents") > 0)
    entities = named.select("id", "aliases", category=pl.col("kind").replace("other", None))
    if by == CLASS and "IS_A" in graph.relationships:
        classes = graph.nodes["Concept"].select(end="id", broader="name")
        members = graph.relationships["IS_A"].select("end", id="start").join(named, on="id", how="semi")
        sized = members.join(classes, on="end").with_columns(size=pl.len().over("end"))
        # Of an entity's classes, the one that it shares with most others. Its kind stands in for none.
        usual = sized.filter(pl.col("size") >= _LEAST_MEMBERS).sort("size", "broader").unique("id", keep="last")
        entities = entities.join(usual, on="id", how="left").with_columns(category=pl.coalesce("broader", "category"))
    return entities.select("id", "aliases", "category").drop_nulls("category").sort("id")


def _mentions(graph: Graph, entities: pl.DataFrame) -> pl.DataFrame:
    mentions = graph.relationships["MENTIONS"].select("start", "offsets", id="end").drop_nulls()
    return mentions.join(entities, on="id").sort("start", "id")


def _instances(graph: Graph, entities: pl.DataFrame) -> list[list[Instance]]:
    """Only where a name stands: a pronoun's place says little about what is near."""
    texts = dict(graph.nodes["Document"].select("id", "text").iter_rows())
    names = {
        entity: sorted((alias.lower() for alias in aliases), key=len, reverse=True)
        for entity, aliases in entities.select("id", "aliases").iter_rows()
    }
    documents = defaultdict(list)
    for document, entity, category, offsets in (
        _mentions(graph, entities).select("start", "id", "category", "offsets").iter_rows()
    ):
        for start in offsets:
            written = texts[document][start : start + len(names[entity][0])].lower()
            if name := next(filter(written.startswith, names[entity]), None):
                documents[document].append(Instance(category, start, start + len(name), None, entity))
    return list(documents.values())


def _predicates(graph: Graph, entities: pl.DataFrame) -> dict[tuple[str, str], str]:
    """The commonest predicate of the facts from each category to each other, if several facts have it."""
    counts = (
        graph.relationships["FACT"]
        .join(entities.select(start="id", source="category"), on="start")
        .join(entities.select(end="id", target="category"), on="end")
        .group_by("source", "target", "predicate")
        .len()
        .filter(pl.col("len") >= _LEAST_FACTS)
        .sort("len", "predicate")
    )
    return {(source, target): predicate for source, target, predicate, _ in counts.iter_rows()}


def _fingerprint(graph: Graph, entities: pl.DataFrame) -> str:
    mentions = _mentions(graph, entities).select("start", "id", "category", pl.col("offsets").list.len())
    return digest(mentions.write_csv())

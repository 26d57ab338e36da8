"""Adding datasets, with their facts and hierarchy, to the graph."""

import polars as pl

from kbuild.link.concepts import Concepts
from kbuild.link.documents import FILE_NAME, ids_for
from kbuild.link.triples.rdf import knowledge_in_rdf
from kbuild.link.triples.tables import knowledge_in_tables
from kbuild.records.entities import Claim, Knowledge
from kbuild.records.graph import Graph
from kbuild.records.hierarchy import acyclic
from kbuild.records.rdf import VOCABULARY

_PART_CHARACTERS = 500_000
_CLAIMS = dict.fromkeys(Claim._fields, pl.String) | {"dataset": pl.Int64}
_FACT = ("start", "end", "predicate")


def datasets_in(files: pl.DataFrame) -> pl.DataFrame:
    """One row for each of `files`, by path, with its `id` and `name`."""
    datasets = files.select("source", "path", "rdf", "triples").sort("path")
    return datasets.with_columns(ids_for("Dataset", datasets["path"]), name=pl.col("path").str.extract(FILE_NAME))


def knowledge_in(datasets: pl.DataFrame) -> Knowledge:
    rdf = knowledge_in_rdf({number: text for number, text in enumerate(datasets["rdf"]) if text})
    tables = knowledge_in_tables(
        {
            number: triples.struct.unnest().select("subject", "predicate", "object", "sentence").iter_rows()
            for number, triples in enumerate(datasets["triples"])
            if len(triples)
        }
    )
    known = {entity.identity for entity in rdf.entities}
    entities = rdf.entities + [entity for entity in tables.entities if entity.identity not in known]
    return Knowledge(entities, rdf.claims + tables.claims, rdf.broader + tables.broader)


def with_datasets(graph: Graph, datasets: pl.DataFrame, knowledge: Knowledge, linked: Concepts) -> Graph:
    """`graph` was made from `linked`, which knows the concept of each entity of `knowledge`."""
    rows = [(entity.identity, entity.iri, entity.definition) for entity in knowledge.entities]
    described = pl.DataFrame(rows, schema=dict.fromkeys(("identity", "iri", "definition"), pl.String), orient="row")
    concepts = graph.nodes["Concept"].drop("iri", "definition")
    entities = (
        described[linked.entities["entity"]]
        .with_columns(linked.entities["concept"])
        .join(concepts.select("concept", "id", "name"), on="concept", maintain_order="left")
        .with_columns(concept="id")
    )
    firsts = entities.group_by("id").agg(pl.col("iri", "definition").drop_nulls().first())
    concepts = concepts.join(firsts, on="id", how="left", maintain_order="left")
    statements = _statements(datasets, knowledge, entities)
    facts = statements.filter("fact").group_by(start="from", end="to", predicate="predicate")
    all_facts = (
        pl.concat(
            [graph.relationships["FACT"], facts.agg(count=pl.col("sentence").n_unique(), confidence=1.0)],
            how="diagonal_relaxed",
        )
        .group_by(_FACT)
        .agg(pl.col("count").sum().cast(pl.Int32), pl.col("confidence").max())
        .sort(_FACT)
    )
    parts = _parts(datasets)
    is_rdf = pl.col("rdf") != ""
    nodes = datasets.select(
        "id",
        "name",
        "path",
        format=pl.when(is_rdf).then(pl.lit("rdf")).otherwise(pl.lit("table")),
        triples=pl.col("rdf").str.count_matches("\n") + pl.col("triples").list.len(),
    )
    return Graph(graph.nodes | {"Concept": concepts}, graph.relationships | {"FACT": all_facts}).plus(
        nodes={"Dataset": nodes, "RdfPart": parts.drop("dataset"), "Statement": statements.drop("from", "to", "home")},
        relationships={
            "IN_SOURCE": pl.DataFrame({"start": datasets["id"], "end": ids_for("Source", datasets["source"])}),
            "SUBJECT": statements.select(start="id", end="from"),
            "OBJECT": statements.select(start="id", end="to").drop_nulls(),
            "STATED_IN": statements.select(start="id", end="home"),
            "PART_OF": parts.select(start="id", end="dataset"),
            "IS_A": _hierarchy(datasets, knowledge, dict(entities.select("identity", "concept").iter_rows())),
        },
    )


def _statements(datasets: pl.DataFrame, knowledge: Knowledge, entities: pl.DataFrame) -> pl.DataFrame:
    claims = (
        pl.DataFrame(knowledge.claims, schema=_CLAIMS, orient="row")
        .join(entities.select(subject="identity", subject_name="name", **{"from": "concept"}), on="subject")
        .join(entities.select(object="identity", object_name="name", to="concept"), on="object", how="left")
        .filter(pl.col("from").ne_missing(pl.col("to")) | (pl.col("subject") == pl.col("object")))  # not of two names
        .with_columns(subject="subject_name", object=pl.coalesce("object_name", "value"))
        .drop_nulls("object")
        .select(
            *("from", "to", "subject", "predicate", "object"),
            sentence=pl.coalesce("sentence", pl.concat_str("subject", "predicate", "object", separator=" ")),
            home=pl.lit(datasets["id"]).gather(pl.col("dataset")),
        )
        .unique()
    )
    identity = pl.concat_str("home", "from", "predicate", pl.coalesce("to", "object"), "sentence", separator="\n")
    return claims.with_columns(
        ids_for("Statement", claims.select(identity).to_series()),
        name="predicate",
        negated=False,
        confidence=1.0,
        fact=pl.col("to").is_not_null(),
    ).sort("id")


def _hierarchy(datasets: pl.DataFrame, knowledge: Knowledge, concepts: dict[str, str]) -> pl.DataFrame:
    names = datasets["name"].to_list()
    evidence: dict[tuple[str, str], set[str]] = {}
    for dataset, narrower, broader in knowledge.broader:
        if narrower in concepts and broader in concepts:
            evidence.setdefault((concepts[narrower], concepts[broader]), set()).add(VOCABULARY + names[dataset])
    rows = [(*link, 1.0, sorted(evidence[link])) for link in acyclic(sorted(evidence))]
    schema = {"start": pl.String(), "end": pl.String(), "probability": pl.Float64(), "evidence": pl.List(pl.String)}
    return pl.DataFrame(rows, schema=schema, orient="row")


def _parts(datasets: pl.DataFrame) -> pl.DataFrame:
    """Each file's own triples, in pieces that a transaction can hold, so that `export` loses none."""
    rows = []
    for dataset, name, text in datasets.select("id", "name", "rdf").iter_rows():
        start = position = 0
        while start < len(text):
            end = text.find("\n", start + _PART_CHARACTERS) + 1 or len(text)
            rows.append((f"{dataset}/{position}", dataset, f"{name} {position + 1}", position, text[start:end]))
            start, position = end, position + 1
    schema = {"id": pl.String, "dataset": pl.String, "name": pl.String, "position": pl.Int64, "text": pl.String}
    parts = pl.DataFrame(rows, schema=schema, orient="row")
    return parts.with_columns(ids_for("RdfPart", parts["id"]))

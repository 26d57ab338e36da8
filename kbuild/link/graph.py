"""Assembling the graph from what the linkers find."""

from bisect import bisect_right

import polars as pl

from kbuild.link.associations import link_associations
from kbuild.link.centrality import centrality
from kbuild.link.concepts import Concepts
from kbuild.link.documents import ids_for
from kbuild.link.facts import link_facts
from kbuild.records.associations import AssociationSettings
from kbuild.records.findings import Corpus
from kbuild.records.graph import Graph
from kbuild.records.sequences import packed


def link(
    corpus: Corpus, sources: pl.DataFrame, copies: pl.DataFrame, linked: Concepts, settings: AssociationSettings
) -> Graph:
    facts = link_facts(corpus, linked.mentions)
    associations = link_associations(corpus, linked.mentions, linked.concepts.height, settings)
    concept_ids = ids_for("Concept", linked.concepts["key"])

    def concept(column: str) -> pl.Expr:
        return pl.lit(concept_ids).gather(pl.col(column))

    document = pl.lit(corpus.documents["id"]).gather(pl.col("document"))
    concepts = linked.concepts.join(centrality(associations, concept_ids.len()), on="concept", how="left")
    statements = _statement_nodes(corpus, facts.statements)
    mentions = (
        linked.mentions.drop_nulls("concept")
        .group_by("document", "concept", maintain_order=True)
        .agg(count=pl.len(), offsets=pl.col("start").sort())
    )
    in_source = copies.select(start="id", path="source").unique(maintain_order=True).join(sources, on="path")

    def ends(column: str) -> pl.DataFrame:
        return statements.drop_nulls(column).select(start="id", end=concept(column))

    return Graph(
        nodes={
            "Source": sources,
            "Document": _document_nodes(
                corpus, linked.mentions.drop_nulls("concept").with_columns(id=concept("concept"))
            ),
            "Concept": concepts.with_columns(
                id=concept("concept"), community=concept("community"), iri=None, definition=None
            ),
            "Statement": statements.with_columns(subject="subject_text", object="object_text"),
        },
        relationships={
            "IN_SOURCE": in_source.select("start", end="id"),
            "MENTIONS": mentions.with_columns(start=document, end=concept("concept")),
            "ASSOCIATED_WITH": associations.with_columns(start=concept("start"), end=concept("end")),
            "FACT": facts.facts.with_columns(start=concept("subject"), end=concept("object")),
            "SUBJECT": ends("subject"),
            "OBJECT": ends("object"),
            "STATED_IN": statements.select(start="id", end=document),
        },
    )


def _document_nodes(corpus: Corpus, mentions: pl.DataFrame) -> pl.DataFrame:
    starts = corpus.sentences.group_by("document").agg(
        sentences="start", paragraphs=pl.col("start").filter(pl.col("paragraph").is_first_distinct())
    )
    sequences = (
        mentions.select("document", "sentence", "start", "id")
        .join(corpus.sentences.select("document", "sentence", "paragraph"), on=("document", "sentence"))
        .sort("document", "start", "id")
        .select("document", sequence=packed(*map(pl.col, ("id", "document", "paragraph", "sentence"))))
        .group_by("document")
        .agg("sequence")
    )
    return corpus.documents.join(starts, on="document", how="left").join(sequences, on="document", how="left")


def _statement_nodes(corpus: Corpus, statements: pl.DataFrame) -> pl.DataFrame:
    texts, pages, ids = (corpus.documents[column].to_list() for column in ("text", "pages", "id"))
    places = statements.select("document", "start", "end").rows()
    identity = pl.concat_str(
        pl.lit(pl.Series(ids, dtype=pl.String)).gather(pl.col("document")),
        *("start", "subject_text", "predicate", "object_text"),
        separator="\n",
    )
    # Two statements of a sentence can read alike, and differ in negation or in what a pronoun stands for.
    numbered = pl.format("{}\n{}", "identity", pl.int_range(pl.len()).over("identity"))
    return statements.with_columns(
        ids_for("Statement", statements.select(identity=identity).select(numbered).to_series()),
        sentence=pl.Series([texts[document][start:end] for document, start, end in places], dtype=pl.String),
        page=pl.Series([bisect_right(pages[document], start) or None for document, start, _ in places], dtype=pl.Int64),
        name=pl.concat_str(
            pl.when("negated").then(pl.lit("not")),
            "predicate",
            pl.format("({})", "modality"),
            separator=" ",
            ignore_nulls=True,
        ),
    )

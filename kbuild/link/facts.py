"""Statements between concepts, and the facts that the asserted ones add up to."""

from dataclasses import dataclass

import polars as pl

from kbuild.records.findings import Corpus

_TRIPLE = ("subject", "object", "predicate")


@dataclass(frozen=True)
class Facts:
    """`statements` is sorted by `document` and `statement`; `facts` by `subject`, `object` and `predicate`."""

    statements: pl.DataFrame
    facts: pl.DataFrame


def link_facts(corpus: Corpus, mentions: pl.DataFrame) -> Facts:
    """`mentions` is `corpus.mentions` with the nullable column `concept`."""
    statements = corpus.statements.lazy()
    for end in ("subject", "object"):
        concepts = mentions.lazy().select("document", pl.col("mention").alias(end), "concept")
        statements = statements.join(concepts, on=["document", end], how="left")
        statements = statements.with_columns(pl.col("concept").alias(end)).drop("concept")
    is_fact = (
        pl.col("self_contained")
        & ~pl.col("negated")
        & pl.col("modality").is_null()
        & (pl.col("subject") != pl.col("object")).fill_null(False)
    )
    kept = (
        statements.filter(pl.col("subject").is_not_null() | pl.col("object").is_not_null())
        .join(corpus.sentences.lazy().select("document", "sentence", "start", "end"), on=["document", "sentence"])
        .select(
            *("document", "statement", "sentence", "start", "end", "subject", "object"),
            *("subject_text", "predicate", "object_text", "negated", "modality", "speaker", "confidence"),
            fact=is_fact,
        )
        .sort("document", "statement")
        .collect()
    )
    facts = (
        kept.filter("fact")
        .group_by(_TRIPLE)
        .agg(count=pl.len().cast(pl.Int32), confidence=pl.col("confidence").max().round(2))
        .sort(_TRIPLE)
    )
    return Facts(kept, facts)

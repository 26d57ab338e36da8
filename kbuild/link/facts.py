"""Statements between concepts, and the facts that the asserted ones add up to."""

from dataclasses import dataclass

import polars as pl

from kbuild.records.findings import Corpus
from kbuild.records.mentions import TERM

_SURE = 0.6
_BOILERPLATE_DOCUMENTS = 10
_BOILERPLATE_SHARE = 0.02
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
        concepts = mentions.lazy().select("document", pl.col("mention").alias(end), "concept", "kind")
        statements = statements.join(concepts, on=["document", end], how="left")
        statements = statements.with_columns(
            pl.col("concept").alias(end),
            (pl.col("concept").is_not_null() & (pl.col("kind") != TERM)).alias(f"{end}_is_name"),
        ).drop("concept", "kind")
    is_fact = (
        pl.col("self_contained")
        & ~pl.col("negated")
        & pl.col("modality").is_null()
        & (pl.col("subject") != pl.col("object")).fill_null(False)
    )
    # A common noun alone says little: it needs a second concept or a figure beside it, and a sure parse.
    has_two_ends = pl.col("object").is_not_null() | pl.col("object_text").str.contains(r"\d")
    is_sure = pl.col("subject").is_not_null() & has_two_ends & (pl.col("confidence") >= _SURE)
    is_telling = pl.col("subject_is_name") | pl.col("object_is_name") | is_sure
    kept = (
        statements.filter(pl.col("subject").ne_missing(pl.col("object")), is_fact | is_telling)
        .join(corpus.sentences.lazy().select("document", "sentence", "start", "end"), on=["document", "sentence"])
        .pipe(_without_boilerplate, corpus)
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


def _without_boilerplate(statements: pl.LazyFrame, corpus: Corpus) -> pl.LazyFrame:
    """Drop footers and disclaimers: sentences of one length that say the same, in a good share of all documents."""
    least = max(_BOILERPLATE_DOCUMENTS, _BOILERPLATE_SHARE * corpus.documents.height)
    wording = pl.struct("subject_text", "predicate", "object_text", length=pl.col("end") - pl.col("start")).hash()
    return statements.with_columns(wording=wording).filter(pl.col("document").n_unique().over("wording") < least)

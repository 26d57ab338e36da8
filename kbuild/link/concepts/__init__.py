"""Deciding which mentions are one concept, and which deserve to be concepts at all."""

from dataclasses import dataclass

import polars as pl

from kbuild.records.curation import Curation
from kbuild.records.findings import Corpus


@dataclass(frozen=True)
class Concepts:
    """`concepts` is sorted by `key` and has `concept` (its row number), `key`, `name`, `kind`, `aliases`, `merges`,
    `frequency`, `documents` and `salience`. `mentions` is the corpus's, with a nullable `concept`.
    """

    concepts: pl.DataFrame
    mentions: pl.DataFrame


def link_concepts(corpus: Corpus, curation: Curation) -> Concepts:
    """Group the mentions of a corpus into concepts."""
    mentions = corpus.mentions.with_columns(key=pl.col("form").str.to_lowercase())
    concepts = (
        mentions.group_by("key")
        .agg(
            name=pl.col("form").min(),
            kind=pl.col("kind").mode().min(),
            aliases=pl.col("form").unique().sort(),
            frequency=pl.len().cast(pl.Int32),
            documents=pl.col("document").n_unique().cast(pl.Int32),
        )
        .filter(pl.col("frequency") > 1)
        .sort("key")
        .with_columns(
            concept=pl.int_range(pl.len(), dtype=pl.Int32),
            merges=pl.lit([], dtype=pl.List(pl.String)),
            salience=pl.col("documents").log1p().round(1),
        )
    )
    numbered = mentions.join(concepts.select("key", "concept"), on="key", how="left", maintain_order="left")
    return Concepts(concepts, numbered.drop("key"))

"""The associations of a whole corpus, as the edges to store."""

from typing import TYPE_CHECKING

from kbuild.link.associations.measures import FORMULAS
from kbuild.records.associations import AssociationSettings
from kbuild.records.findings import Corpus

if TYPE_CHECKING:
    import polars as pl


def link_associations(
    corpus: Corpus, mentions: "pl.DataFrame", concept_count: int, settings: AssociationSettings
) -> "pl.DataFrame":
    """Each concept's best associates: `start`, `end`, `weight`, `count` and `rank`."""
    import polars as pl

    held = mentions.drop_nulls("concept").join(corpus.sentences, on=["document", "sentence"])
    held = held.select("document", "paragraph", start="concept").unique().with_columns(first=pl.len().over("start"))
    total = float(held.n_unique(["document", "paragraph"]))
    pairs = held.join(held.rename({"start": "end", "first": "second"}), on=["document", "paragraph"])
    pairs = pairs.group_by("start", "end", "first", "second").len("count").filter(pl.col("start") != pl.col("end"))
    counts = [pairs[column].to_numpy().astype(float) for column in ("count", "first", "second")]
    weight = pl.Series(FORMULAS[settings.measure](counts[0], counts[1], counts[2], total, settings.p))
    pairs = pairs.with_columns(weight=weight.round_sig_figs(2)).filter(pl.col("weight") > 0, pl.col("count") > 1)
    pairs = pairs.sort("start", -pl.col("weight"), "end")
    rank = pl.int_range(1, pl.len() + 1, dtype=pl.Int32).over("start")
    ranked = pairs.select("start", "end", "weight", pl.col("count").cast(pl.Int32), rank=rank)
    return ranked.filter(pl.col("rank") <= settings.top)

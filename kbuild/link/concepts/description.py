"""Naming and describing the candidates for concepts."""

import polars as pl

from kbuild.link.concepts.keys import is_common_noun
from kbuild.records.mentions import TERM

_SHOUTS_PER_USE = 6


def name_candidates(senses: pl.DataFrame) -> pl.DataFrame:
    """`key`, `shared_key`, `name`, `kind`, `uses` and `specified`, from the usages of each key."""
    forms = senses.group_by("key", "form").agg(
        pl.col("uses").sum(),
        pl.col("specified").any(),
        pl.col("shared_key").first(),
        joined=pl.col("form_reason").fill_null("").max() != "",
    )
    # The form that others were merged into, and then the commonest. Capitals throughout may be a headline's.
    shouts = pl.col("form").str.contains(r"^\P{Ll}{6,}$")
    standing = pl.col("uses") * pl.when(shouts).then(1).otherwise(_SHOUTS_PER_USE)
    names = (
        forms.sort("joined", standing, "form", descending=[False, True, False])
        .group_by("key")
        .agg(pl.col("shared_key").first(), pl.col("uses").sum(), pl.col("specified").any(), name=pl.col("form").first())
    )
    # "Other" is the lack of an opinion, and the recogniser takes many an unknown word for a person.
    is_wild = (pl.col("kind") == "person") & (pl.col("partial") == "") & ~pl.col("form").str.contains(" ")
    is_wild |= (pl.col("kind") == TERM) | ((pl.col("kind") == "place") & pl.col("form").str.contains("^[A-Z]+$"))
    weight = (
        pl.when(pl.col("kind") == "other")
        .then(3)
        .when("sure")
        .then(20)
        .when(is_common_noun("form"))
        .then(10)
        .when(is_wild)
        .then(2)
        .otherwise(7)
    )
    # A full name tells more than the short ones that were merged into it.
    weight *= pl.when(pl.col("form_reason").fill_null("") == "").then(10).otherwise(1)
    # A careless "acme cloud" does not make a term of "ACME Cloud".
    coined = names.filter(pl.col("name").str.contains(r"^\p{Lu}{2,} \p{Lu}"))["key"].implode()
    weight = pl.when(is_common_noun("form") & pl.col("key").is_in(coined)).then(0).otherwise(weight)
    votes = senses.group_by("key", "kind").agg(votes=(pl.col("uses") * weight).sum())
    kinds = votes.sort("votes", "kind").unique("key", keep="last").select("key", "kind")
    return names.join(kinds, on="key")


def describe(concepts: pl.DataFrame, senses: pl.DataFrame) -> pl.DataFrame:
    """Add `aliases` and `merges` to concepts that have `concept` and `name`."""
    is_plain_term = is_common_noun("form") & pl.col("written_reason").is_null()
    written = pl.when(is_plain_term).then(pl.col("written").str.to_lowercase()).otherwise("written")
    spellings = pl.concat(
        [
            concepts.select("concept", alias="name", reason=pl.lit(None, pl.String), rank=0),
            senses.select("concept", alias="form", reason="form_reason", rank=1),
            senses.select("concept", alias=written, reason="written_reason", rank=2),
        ]
    )
    # One alias for the spellings that differ only in case. Sorting puts capitals first, so the last has fewest.
    distinct = (
        spellings.sort(
            pl.col("rank") > 0, "alias", "rank", "reason", descending=[False, True, False, False], nulls_last=True
        )
        .with_columns(folded=pl.col("alias").str.to_lowercase())
        .unique(["concept", "folded"], keep="first")
        .sort("concept", "alias")
    )
    merge = pl.when(pl.col("reason") != "").then(pl.col("alias") + ": " + pl.col("reason"))
    lists = (
        distinct.with_columns(merge=merge).group_by("concept").agg(aliases="alias", merges=pl.col("merge").drop_nulls())
    )
    return concepts.join(lists, on="concept", maintain_order="left")

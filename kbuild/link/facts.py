"""Statements between concepts, and the facts that the asserted ones add up to."""

from dataclasses import dataclass

import polars as pl

from kbuild.records.findings import Corpus
from kbuild.records.mentions import TERM

_TRIPLE = ("subject", "object", "predicate")
_PLACE = ("document", "statement", "sentence", "start", "end")
_WORDING = ("subject_text", "predicate", "object_text", "negated", "modality", "speaker", "confidence")
_SURE = 0.6


@dataclass(frozen=True)
class Facts:
    """`statements` is sorted by `document` and `statement`; `facts` by `subject`, `object` and `predicate`.

    A fact's `count` is the number of different sentences that assert it, and its `confidence` that of the surest.
    """

    statements: pl.DataFrame
    facts: pl.DataFrame


def link_facts(corpus: Corpus, mentions: pl.DataFrame) -> Facts:
    """`mentions` is `corpus.mentions` with the nullable column `concept`. Mentions in boilerplate have none."""
    # Of predicates that differ in case alone, the one with the fewest capitals speaks for all.
    predicate = pl.col("predicate")
    statements = corpus.statements.lazy().with_columns(predicate.max().over(predicate.str.to_lowercase()))
    ends = _ends(mentions)
    for end in ("subject", "object"):
        renamed = ends.rename({"mention": end, "is_name": f"{end}_is_name", "is_vague": f"{end}_is_vague"})
        statements = statements.join(renamed, on=["document", end], how="left").drop(end).rename({"concept": end})
    subject, object_ = pl.col("subject"), pl.col("object")
    is_asserted = ~pl.col("negated") & pl.col("modality").is_null()
    is_fact = pl.col("self_contained") & is_asserted & ~pl.col("subject_is_vague") & ~pl.col("object_is_vague")
    # A common noun alone says little: it needs a second concept or a figure beside it, and a sure parse.
    has_two_ends = subject.is_not_null() & (object_.is_not_null() | pl.col("object_text").str.contains(r"\d"))
    is_telling = pl.col("subject_is_name") | pl.col("object_is_name") | (has_two_ends & (pl.col("confidence") >= _SURE))
    kept = (
        statements.with_columns(fact=is_fact.fill_null(False))
        .filter(subject.ne_missing(object_), pl.col("fact") | is_telling)
        .sort("document", "statement")
        .filter(~pl.col("fact") | pl.struct("document", "sentence", "fact", *_TRIPLE).is_first_distinct())
        .join(corpus.sentences.lazy(), on=["document", "sentence"])
        .select(*_PLACE, "subject", "object", *_WORDING, "fact")
        .sort("document", "statement")
        .collect()
    )
    return Facts(kept, _facts(kept, corpus.documents))


def _facts(statements: pl.DataFrame, documents: pl.DataFrame) -> pl.DataFrame:
    """A sentence that is copied, as in a corrected story or a quoted reply, is no further evidence."""
    text = pl.lit(documents["text"]).gather("document").str.slice("start", pl.col("end") - pl.col("start"))
    wording = text.str.to_lowercase().str.replace_all(r"\W+", "")
    return (
        statements.filter("fact")
        .with_columns(wording=wording)
        .group_by(_TRIPLE)
        .agg(count=pl.col("wording").n_unique().cast(pl.Int32), confidence=pl.col("confidence").max().round(2))
        .sort(_TRIPLE)
    )


def _ends(mentions: pl.DataFrame) -> pl.LazyFrame:
    """The mentions that have a concept.

    One is vague if its concept says less than it does: "deal" for "merger deal", or "city" for a club called City.
    """
    is_name, is_compound = pl.col("kind") != TERM, pl.col("form").str.contains(" ", literal=True)
    is_mostly_term = is_name.mean().over("concept") < 0.5
    is_vague = (
        pl.when(is_name)
        .then(is_mostly_term & ~pl.col("form").str.contains(r"\p{Ll}\p{Lu}|\p{Lu}{2}\p{Ll}"))
        .otherwise(is_compound & (is_compound.mean().over("concept") <= 0.5) & is_mostly_term)
    )
    linked = mentions.lazy().filter(pl.col("concept").is_not_null())
    return linked.select("document", "mention", "concept", is_name=is_name, is_vague=is_vague).cache()

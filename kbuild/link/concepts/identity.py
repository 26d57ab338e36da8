"""Giving each usage the key of its concept.

A usage is a distinct way of mentioning something: `form`, `written`, `kind` and `partial`.
There are far fewer usages than mentions.
"""

from collections import defaultdict

import polars as pl

from kbuild.link.concepts.keys import SURNAME_MARK, Spelling, is_common_noun, spell, term_key
from kbuild.link.concepts.merges import Merges, Name
from kbuild.records.mentions import FIRST_NAME, SURNAME

_IS_TERM = is_common_noun("form")


def identify(usages: pl.DataFrame, occurrences: pl.DataFrame, bar: int) -> pl.DataFrame:
    """Add to the usages:

    - `own_key` and `key`: before and after merges
    - `local`: whether the key holds within one document only
    - `form_reason` and `written_reason`: why the form joined the key, and why the written words stand for the form
    """
    is_variant = pl.col("written") != pl.col("form")
    is_acronym = pl.col("written").str.contains(r"^[\p{Lu}.&]{2,}s?$")
    named = usages.filter(~_IS_TERM)["form"], usages.filter(is_variant, ~_IS_TERM | is_acronym)["written"]
    spellings = {name: spell(name) for name in pl.concat(named).unique().to_list()}

    def name_key(column: str) -> pl.Expr:
        keys = [spelling.key for spelling in spellings.values()]
        return pl.col(column).replace_strict(list(spellings), keys, default=None, return_dtype=pl.String)

    mark = pl.when(pl.col("partial") == SURNAME).then(pl.lit(SURNAME_MARK)).otherwise(pl.lit(""))
    usages = usages.with_columns(
        own_key=pl.when(_IS_TERM).then(term_key(pl.col("form"))).otherwise(mark + name_key("form")),
        written_key=pl.when(is_variant & (~_IS_TERM | is_acronym)).then(name_key("written")),
    )
    is_shortened = pl.col("written_key") != pl.col("own_key").str.strip_prefix(SURNAME_MARK).str.to_uppercase()
    shared = usages.filter(pl.col("partial") != FIRST_NAME)

    def documents(rows: pl.DataFrame, *by: str) -> pl.DataFrame:
        uses = occurrences.join(rows.select("usage", *by), on="usage")
        return uses.group_by(by).agg(pl.col("document").n_unique())

    shortenings: dict[str, dict[str, int]] = defaultdict(dict)
    shortened = shared.filter(is_shortened, pl.col("kind") != "person")
    for short, full, count in documents(shortened, "written_key", "own_key").iter_rows():
        shortenings[short][full] = count
    names = _names(documents(shared.filter(~_IS_TERM), "own_key", "form", "kind"), spellings)
    terms = documents(shared.filter(_IS_TERM), "own_key")
    merges = Merges(
        names, dict(zip(terms["own_key"].to_list(), terms["document"].to_list(), strict=True)), shortenings, bar
    )

    local = (pl.col("partial") == FIRST_NAME) | pl.col("own_key").is_in(sorted(merges.ambiguous))
    own_key = pl.col("own_key")
    return usages.with_columns(
        local=local,
        key=pl.when(local)
        .then(own_key.str.strip_prefix(SURNAME_MARK))
        .otherwise(own_key.replace_strict(merges.targets, default=own_key, return_dtype=pl.String)),
        form_reason=pl.when(~local).then(own_key.replace_strict(merges.reasons, default=None, return_dtype=pl.String)),
        written_reason=pl.when(is_shortened).then(
            pl.when(is_acronym).then(pl.lit("acronym")).otherwise(pl.lit("other name in the same document"))
        ),
    ).drop("written_key")


def _names(counts: pl.DataFrame, spellings: dict[str, Spelling]) -> dict[str, Name]:
    names: dict[str, Name] = {}
    # The commonest form of each key comes first, and gives the key its words.
    for key, form, kind, documents in counts.sort("document", "form", descending=True).iter_rows():
        spelling = spellings[form]
        if not (name := names.get(key)):
            name = names[key] = Name(form, spelling.words)
        name.documents += documents
        name.incorporated |= spelling.incorporated
        name.votes[kind] = name.votes.get(kind, 0) + documents
    return names

"""Giving each usage the key of its concept.

A usage is a distinct way of mentioning something: `form`, `written`, `kind`, `sure` and `partial`.
There are far fewer usages than mentions.
"""

from collections import defaultdict

import polars as pl

from kbuild.link.concepts.keys import SURNAME_MARK, Spelling, is_common_noun, spell, term_key
from kbuild.link.concepts.merges import find_merges
from kbuild.link.concepts.merges.ledger import Merges, Name
from kbuild.link.concepts.merges.people import MIDDLE_NAME
from kbuild.records.mentions import FIRST_NAME, INITIALS, SURNAME
from kbuild.records.wordlists import PLACES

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
    names = _names(documents(shared.filter(~_IS_TERM), "own_key", "form", "kind", "partial"), spellings)
    terms = documents(shared.filter(_IS_TERM), "own_key")
    phrases = set(shared.filter(_IS_TERM, pl.col("form").str.contains(" "))["own_key"])
    merges = find_merges(names, dict(terms.iter_rows()), phrases, shortenings, bar)
    _keep_relatives_apart(merges, usages, occurrences)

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


def _names(uses: pl.DataFrame, spellings: dict[str, Spelling]) -> dict[str, Name]:
    """From `own_key`, `form`, `kind`, `partial` and the number of documents."""
    documents = pl.col("document")
    incorporated = [form for form, spelling in spellings.items() if spelling.incorporated]
    votes = uses.group_by("own_key", "kind").agg(documents.sum())
    votes = votes.with_columns(documents * pl.when(pl.col("kind") == "other").then(1).otherwise(3))  # no opinion
    kinds = votes.sort("document", "kind").unique("own_key", keep="last").drop("document")
    # The commonest form of each key gives the key its words.
    rows = (
        uses.sort("document", "form", descending=True)
        .with_columns(
            as_person=documents * (pl.col("kind") == "person"),
            as_trade_name=documents * (pl.col("partial") == INITIALS),
            incorporated=pl.col("form").is_in(incorporated),
        )
        .group_by("own_key")
        .agg(pl.first("form"), pl.sum("document", "as_person", "as_trade_name"), pl.col("incorporated").any())
        .join(kinds, on="own_key")
        .with_columns(kind=pl.when("incorporated").then(pl.lit("organization")).otherwise("kind"))
        .sort("own_key")
    )
    names = {}
    for key, form, count, as_person, as_trade_name, is_company, kind in rows.iter_rows():
        words = spellings[form].words
        capitals = len(words) == 1 and form.removesuffix("s").isupper()
        is_place = " ".join(words) in PLACES
        names[key] = Name(form, words, kind, count, as_person, as_trade_name, is_company, capitals, is_place)
    return names


def _keep_relatives_apart(merges: Merges, usages: pl.DataFrame, occurrences: pl.DataFrame) -> None:
    """Undo the merge of "Ada Mae Byrne" with "Ada Byrne" if most of her documents have both, as two people."""
    keys = [key for key, reason in merges.reasons.items() if reason == MIDDLE_NAME]
    pairs = pl.DataFrame(
        [keys, [merges.targets[key] for key in keys]], {"own_key": pl.String, "target": pl.String}, orient="col"
    )
    involved = usages.filter(pl.col("own_key").is_in([*keys, *pairs["target"]])).select("usage", "own_key")
    homes = occurrences.join(involved, on="usage").select("own_key", "document").unique()
    beside = homes.select("document", target="own_key", beside=True)
    shares = homes.join(pairs, on="own_key").join(beside, on=["target", "document"], how="left")
    for key in (
        shares.group_by("own_key").agg(pl.col("beside").is_not_null().mean()).filter(pl.col("beside") > 0.5)["own_key"]
    ):
        del merges.targets[key], merges.reasons[key]

"""Putting counted words into the main language, so that one matrix serves texts of several languages."""

from collections.abc import Sequence

import polars as pl

from kbuild.learn.words import count_words
from kbuild.records.languages import Lexicon


class Translation:
    def __init__(self, lexicon: Lexicon) -> None:
        self.lexicon, self.main = lexicon, lexicon.main
        rows = [(language, *entry) for language, words in lexicon.words.items() for entry in words.items()]
        self._entries = pl.DataFrame(rows, dict.fromkeys(("tongue", "stem", "said"), pl.String), orient="row")

    def languages_of(self, counts: pl.DataFrame, native: Sequence[str] | pl.Series = ()) -> pl.DataFrame:
        """For each `row`, as `tongue`, the language that knows most of its words. Ties go to the main language.

        `native` stems count for the main language too, though the lexicon may have them only in another.
        """
        known = self._entries.drop("said").join(counts, on="stem", how="semi")
        own = known.join(pl.DataFrame({"stem": native}, {"stem": pl.String}), on="stem", how="semi")
        return (
            counts.join(pl.concat([known, own.with_columns(tongue=pl.lit(self.main))]).unique(), on="stem")
            .group_by("row", "tongue")
            .agg(pl.col("count").sum())
            .sort("count", pl.col("tongue") == self.main, "tongue", descending=True)
            .unique("row", keep="first")
            .drop("count")
        )

    def translated(self, counts: pl.DataFrame, languages: pl.DataFrame) -> pl.DataFrame:
        """`counts` from `count_words`. A word without a counterpart stays as it is, as most names do."""
        foreign = languages.filter(pl.col("tongue") != self.main)
        joined = counts.join(foreign, on="row", how="left").join(self._entries, on=("tongue", "stem"), how="left")
        said = joined["said"].drop_nulls().unique()
        counterparts = count_words(said).select("spelling", "word", "stem", said=pl.lit(said).gather("row"))
        changed = joined.drop("spelling", "word", "stem").join(counterparts, on="said")
        return pl.concat(part.select(counts.columns) for part in (joined.filter(pl.col("said").is_null()), changed))

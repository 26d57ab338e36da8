"""Texts to counted words. Each distinct spelling is analysed once."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.sparse import csr_array

_NO_WORDS = r"(?i)\b(?:https?://|www\.)\S+|\S+@\S+\.\S+|\S*[!-~]{40,}\S*"  # addresses, and encoded attachments
_WORD = r"\p{N}*\p{L}[\p{L}\p{M}\p{N}]*(?:['’]\p{L}+)?"
_UNSPACED = re.compile(r"([\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]+)")
_ENDING = re.compile(r"(?i)'(?:s|re|ve|ll|d|m)$|^\w+n't$|^(?:[cdjlmnst]|qu|dell|nell|all|un)'")
_PLURAL = re.compile(r"(?<=\w\w)ies$|(?<=\w\w[^sui])s$")
_LONGEST_WORD = 30


def count_words(texts: Sequence[str] | pl.Series) -> pl.DataFrame:
    """For each text's `row` and each `spelling` in it: its `count`, its lower-case `word`, and that word's `stem`."""
    found = pl.Series("spelling", texts, dtype=pl.String).str.replace_all(_NO_WORDS, " ").str.extract_all(_WORD)
    counts = found.to_frame().with_row_index("row").explode("spelling").drop_nulls()
    counts = counts.group_by("row", "spelling").agg(count=pl.len())
    analysed = pl.DataFrame(
        [
            (found, spelling, word, _stem(word))
            for found in counts["spelling"].unique().to_list()
            for spelling, word in _words(found)
        ],
        schema=dict.fromkeys(("found", "spelling", "word", "stem"), pl.String),
        orient="row",
    )
    return counts.rename({"spelling": "found"}).join(analysed, on="found").drop("found")


def as_matrix(counts: pl.DataFrame, height: int, stems: pl.Series) -> csr_array:
    """Rows by `stems`. Other words are left out."""
    cells = counts.join(stems.to_frame("stem").with_row_index("column"), on="stem")
    count, row, column = (cells[name].to_numpy().astype(np.int32) for name in ("count", "row", "column"))
    return csr_array((count.astype(np.float32), (row, column)), shape=(height, len(stems)))


def count_bags(bags: Sequence[Sequence[str]]) -> csr_array:
    """Bags by their distinct words, which are sorted."""
    cells = (
        pl.DataFrame({"stem": bags}, {"stem": pl.List(pl.String)}).with_row_index("row").explode("stem").drop_nulls()
    )
    return as_matrix(cells.with_columns(count=1), len(bags), cells["stem"].unique().sort()).astype(np.float64)


def vocabulary(counts: pl.DataFrame, fewest_texts: int) -> pl.DataFrame:
    """Each `stem` that enough texts have, with its usual spelling as `name`. Sorted."""
    holders = counts.group_by("stem").agg(texts=pl.col("row").n_unique()).filter(pl.col("texts") >= fewest_texts)
    # The starts of sentences and headlines give any word capitals. Those who write "gps" for "GPS" are fewer.
    spelling = pl.col("spelling").first()
    trust = pl.when(spelling.str.contains(r"^\p{Lu}\p{Ll}+$")).then(1).when(spelling.str.contains(r"^\p{Lu}+$")).then(2)
    weight = pl.col("row").n_unique() * trust.when(spelling.str.contains(r"\p{Lu}")).then(8).otherwise(4)
    return (
        counts.join(holders, on="stem", how="semi")
        .group_by("stem", "spelling")
        .agg(weight=weight)
        .sort("stem", "weight", "spelling", descending=[False, True, False])
        .unique("stem", keep="first", maintain_order=True)
        .select("stem", name="spelling")
    )


def _words(found: str) -> list[tuple[str, str]]:
    """Scripts without spaces give each two neighbouring characters. "4th" and "3bn" are figures, not words."""
    if found.isascii() and "'" not in found:
        parts = [found]
    else:
        runs = _UNSPACED.split(unicodedata.normalize("NFKC", found).replace("’", "'"))
        parts = [_ENDING.sub("", run) for run in runs[::2]]
        parts += [run[at : at + 2] for run in runs[1::2] for at in range(len(run) - 1)]
    return [(part, part.lower()) for part in parts if 1 < len(part) <= _LONGEST_WORD and part[0].isalpha()]


def _stem(word: str) -> str:
    return _PLURAL.sub(lambda ending: "y" if ending[0] == "ies" else "", word) if word[-1] == "s" else word

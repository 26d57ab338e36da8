"""Texts of several languages as points of one space."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.sparse import csr_array, vstack

from kbuild.learn.items import Dense, inverse_frequencies, one_thread, unit_length, weighted
from kbuild.learn.languages.correlation import canonical_directions
from kbuild.learn.words import as_matrix, count_words, vocabulary

DIMENSIONS = 600
_RIDGE = 1.0
_SHARPNESS = 6  # a direction weighs as this power of its correlation
_PIECE = 5  # letters
_MOST_PIECES = 8_000  # of a language
_MOST_CELLS = 300_000_000  # of all languages' scatter matrices together
_MOST_WORDS = 30_000
_BLOCK_CHARACTERS = 10_000_000
_SAMPLE_CHARACTERS = 30_000_000


class Projection(NamedTuple):
    """One language's way into the space."""

    pieces: pl.Series
    idf: Dense
    weights: Dense  # pieces by dimensions
    origin: Dense

    def of_texts(self, texts: Sequence[str]) -> Dense:
        counts = as_matrix(pieces_of(count_words(texts)), len(texts), self.pieces)
        is_known = np.diff(counts.indptr)[:, None] > 0
        return unit_length((weighted(counts, self.idf) @ self.weights - self.origin) * is_known)

    def of_stems(self, stems: pl.Series) -> Dense:
        alone = stems.to_frame("stem").with_row_index("row").with_columns(count=1)
        return np.asarray(weighted(as_matrix(pieces_of(alone), len(stems), self.pieces), self.idf) @ self.weights)


class Side(NamedTuple):
    """What is known of one language."""

    projection: Projection
    words: pl.DataFrame  # `stem` and `name`
    holders: csr_array  # words by the texts that have them, as 1


class Space(NamedTuple):
    sides: dict[str, Side]
    correlations: Dense


class _Counted(NamedTuple):
    words: pl.DataFrame
    holders: csr_array
    pieces: pl.Series
    counts: csr_array  # texts by pieces


def learn_space(
    aligned: Mapping[str, Sequence[str]], advance: Callable[[int], None] = lambda steps: None
) -> Space | None:
    """Text i of each language says the same. None if the texts have too few words in common."""
    most_pieces = min(_MOST_PIECES, int((_MOST_CELLS / len(aligned)) ** 0.5))
    counted = [_count(texts, most_pieces) for texts in aligned.values()]
    if not all(len(one.pieces) and one.words.height for one in counted):
        return None
    idfs = [inverse_frequencies(one.counts) for one in counted]
    views = [weighted(one.counts, idf) for one, idf in zip(counted, idfs, strict=True)]
    with one_thread():
        found = canonical_directions(views, DIMENSIONS, _RIDGE, advance)
    if not len(found.correlations):
        return None
    sides = {}
    for language, one, idf, weights, mean in zip(aligned, counted, idfs, found.weights, found.means, strict=True):
        sharpened = weights * (found.correlations / found.correlations[0]) ** _SHARPNESS
        sides[language] = Side(Projection(one.pieces, idf, sharpened, mean @ sharpened), one.words, one.holders)
    return Space(sides, found.correlations)


def pieces_of(counts: pl.DataFrame) -> pl.DataFrame:
    """A word's start stands for its inflections, and a long word's end for the last part of a compound."""
    stem, counts = pl.col("stem"), counts.select("row", "stem", "count")
    ends = counts.filter(stem.str.len_chars() > _PIECE + 2).with_columns(stem="-" + stem.str.tail(_PIECE))
    return pl.concat([counts.with_columns(stem.str.head(_PIECE)), ends])


def _count(texts: Sequence[str], most_pieces: int) -> _Counted:
    """The vocabulary comes from a sample and the counts from blocks, so that only the matrices grow with the texts."""
    characters = sum(map(len, texts)) + 1
    sample = count_words(texts[:: 1 + characters // _SAMPLE_CHARACTERS])
    pieces = _commonest(pieces_of(sample), most_pieces)
    words = vocabulary(sample, 2).filter(pl.col("stem").is_in(_commonest(sample, _MOST_WORDS).implode()))
    step = 1 + len(texts) * _BLOCK_CHARACTERS // characters
    by_word, by_piece = [], []
    for start in range(0, len(texts), step):
        block = texts[start : start + step]
        counts = sample if len(block) == len(texts) else count_words(block)
        by_word.append(as_matrix(counts, len(block), words["stem"]).sign())
        by_piece.append(as_matrix(pieces_of(counts), len(block), pieces))
    return _Counted(words, vstack(by_word).T.tocsr(), pieces, vstack(by_piece, format="csr"))


def _commonest(counts: pl.DataFrame, most: int) -> pl.Series:
    holders = counts.group_by("stem").agg(texts=pl.col("row").n_unique()).filter(pl.col("texts") >= 2)
    return holders.sort("texts", "stem", descending=[True, False])["stem"].head(most)

"""The items-by-features matrix behind topics, search, the atlas and interests."""

import warnings
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kbuild.learn.translation import Translation
from kbuild.learn.words import as_matrix, count_words

Numbers = NDArray[np.integer[Any]]
Dense = NDArray[np.floating[Any]]

_DIMENSIONS = 100


class Vectors(NamedTuple):
    """Rows of length 1, or of 0 where no feature is known."""

    tfidf: csr_array
    dense: Dense

    def take(self, rows: Numbers) -> "Vectors":
        return Vectors(self.tfidf[rows], self.dense[rows])


class Mentions(NamedTuple):
    """The concepts that the items mention."""

    names: pl.Series
    held: csr_array  # items by concepts
    words: csr_array  # concepts by the matrix's features, as TF-IDF
    fingerprint: str


@dataclass(frozen=True, eq=False)
class ItemMatrix:
    items: pl.DataFrame  # `id`, `name`, `kind`, `key`, `date`, `language`, `sources`, `metadata`; sorted by id
    features: pl.DataFrame  # `name` and `idf`; words come first, and have a `stem`
    tfidf: csr_array
    stored_axes: Dense | None = None
    fingerprint: str = ""  # of all that it was made from
    translation: Translation | None = None  # that its texts went through
    mentions: Mentions | None = None  # only where items are to be named, since they take a while to read

    def __len__(self) -> int:
        return self.items.height

    @cached_property
    def axes(self) -> Dense:
        """Features by dimensions: the one way from TF-IDF to dense vectors."""
        return latent_axes(self.tfidf, _DIMENSIONS) if self.stored_axes is None else self.stored_axes

    @cached_property
    def dense(self) -> Dense:
        return unit_length(self.tfidf @ self.axes)

    @cached_property
    def ids(self) -> list[str]:
        return self.items["id"].to_list()

    @cached_property
    def row_of(self) -> dict[str, int]:
        return {identifier: row for row, identifier in enumerate(self.ids)}

    @property
    def vectors(self) -> Vectors:
        return Vectors(self.tfidf, self.dense)

    def rows(self, ids: Iterable[str]) -> Numbers:
        """Of those that it has."""
        row_of = self.row_of
        return np.array([row_of[identifier] for identifier in ids if identifier in row_of], np.int64)

    def selected(self, source: str | None = None, since: date | None = None, until: date | None = None) -> Numbers:
        """The rows that pass the filters. A source is given by name or path."""
        passes = pl.repeat(True, len(self), eager=True)
        if source:
            passes &= self.items["sources"].list.contains(source)
        if since:
            passes &= self.items["date"] >= since
        if until:
            passes &= self.items["date"] <= until
        return np.flatnonzero(passes.fill_null(False).to_numpy())

    def tfidf_of(self, texts: Sequence[str]) -> csr_array:
        counts, stems = count_words(texts), self.features["stem"]
        if self.translation:
            counts = self.translation.translated(counts, self.translation.languages_of(counts, stems))
        return weighted(as_matrix(counts, len(texts), stems), self.features["idf"].to_numpy())

    def vectorise(self, texts: Sequence[str]) -> Vectors:
        tfidf = self.tfidf_of(texts)
        return Vectors(tfidf, unit_length(tfidf @ self.axes))

    def centroid(self, rows: Numbers) -> Dense:
        return np.asarray(self.tfidf[rows].sum(axis=0) / max(1, len(rows)))

    def holders(self, rows: Numbers) -> Numbers:
        """For each feature, how many of the items have it."""
        return np.bincount(self.tfidf[rows].indices, minlength=self.tfidf.shape[1])

    def keywords(self, rows: Numbers, count: int = 8) -> list[str]:
        """What the items are most about: the leading features of their centroid."""
        return self.leading(self.centroid(rows), count)

    def distinctive(self, rows: Numbers, others: Numbers, count: int = 8) -> list[str]:
        """What sets the items apart from `others`: the leading features of a linear SVM between the two."""
        from kbuild.learn.classifiers import separating_weights

        return self.leading(separating_weights(self.tfidf, rows, others), count)

    def leading(self, weights: Dense, count: int = 8) -> list[str]:
        """The names of the features with the largest positive weights. Links count only where no word does."""
        words = weights[: self.features["stem"].count()]
        best = best_first(words if (words > 0).any() else weights, count, digits=6)
        return self.features["name"].gather(best).to_list()


def inverse_frequencies(counts: csr_array) -> Dense:
    holders = np.bincount(counts.indices, minlength=counts.shape[1])
    return np.asarray(np.log((1 + counts.shape[0]) / (0.5 + holders)), np.float32)


def weighted(counts: csr_array, idf: Dense) -> csr_array:
    values = (1 + np.log(np.maximum(counts.data, 1))) * idf[counts.indices]
    return unit_sparse(csr_array((values, counts.indices, counts.indptr), shape=counts.shape))


def unit_sparse(matrix: csr_array) -> csr_array:
    lengths = np.repeat(np.sqrt(matrix.power(2).sum(axis=1)), np.diff(matrix.indptr))
    values = (matrix.data / np.maximum(lengths, 1e-12)).astype(np.float32)
    return csr_array((values, matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)), shape=matrix.shape)


def unit_length(vectors: Dense) -> Dense:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-12))


def best_first(scores: Dense, count: int, digits: int = 5) -> Numbers:
    """The places of the highest scores above 0. Of those that agree in so many `digits`, the earlier wins."""
    places = np.flatnonzero(scores > 0)
    return places[np.argsort(-scores[places].round(digits), kind="stable")[:count]]


def evenly(rows: Numbers, most: int) -> Numbers:
    return rows if len(rows) <= most else rows[np.linspace(0, len(rows) - 1, most).astype(int)]


def one_thread() -> AbstractContextManager[Any]:
    """One thread adds up in one order, so results repeat exactly."""
    limits: AbstractContextManager[Any] = _thread_pools().limit(limits=1)
    return limits


@cache
def _thread_pools() -> Any:
    import sklearn.cluster  # noqa: F401  # pools are found only in the libraries that are loaded
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def k_means(points: Dense | csr_array, count: int, starts: int, steps: int = 300) -> Numbers:
    """Each row's cluster. Rows that are all alike leave some empty."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning

    with one_thread(), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        return np.asarray(KMeans(count, n_init=starts, max_iter=steps, random_state=0).fit_predict(points))


def latent_axes(tfidf: csr_array, dimensions: int) -> Dense:
    """Latent semantic indexing: the leading right singular vectors, as columns."""
    from sklearn.utils.extmath import randomized_svd

    if not tfidf.nnz:
        return np.zeros((tfidf.shape[1], 1), np.float32)
    with one_thread():
        _, strengths, axes = randomized_svd(tfidf, min(dimensions, *tfidf.shape), n_iter=4, random_state=0)
    return np.ascontiguousarray(axes[strengths > 1e-4].T, np.float32)

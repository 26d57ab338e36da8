"""How well items fit a text or each other. Search, "more like this" and recommendations all rank by this."""

import numpy as np
from scipy.sparse import csr_array

from kbuild.learn.items import Dense, ItemMatrix, Numbers, Vectors, unit_length, unit_sparse

_MEANING = 0.3  # the share of the dense vectors, beside the words


def likeness(items: Vectors, wanted: Vectors) -> Dense:
    """Items by wanted rows, up to 1. Words tell the same story from its neighbours; dense vectors bridge synonyms."""
    by_words = (items.tfidf @ wanted.tfidf.T).toarray()
    return np.asarray((1 - _MEANING) * by_words + _MEANING * (items.dense @ wanted.dense.T).clip(0) ** 2)


def fit_to_text(matrix: ItemMatrix, text: str) -> Dense:
    """For each item, up to 1. It is 0 unless the item has one of the words, so that a search can find nothing."""
    return np.asarray(matrix.tfidf @ matrix.vectorise([text]).tfidf.toarray()[0])


def centres(vectors: Vectors, parts: list[Numbers]) -> Vectors:
    """One row of length 1 for each set of rows."""
    rows = np.concatenate(parts)
    bounds = np.cumsum([0, *map(len, parts)])
    members = csr_array((np.ones(len(rows), np.float32), rows, bounds), shape=(len(parts), len(vectors.dense)))
    return Vectors(unit_sparse(members @ vectors.tfidf), unit_length(members @ vectors.dense))


def best_first(scores: Dense, count: int) -> Numbers:
    """The rows with the highest scores above 0. Ties go to the earlier row."""
    rows = np.flatnonzero(scores > 0)
    return rows[np.argsort(-scores[rows].round(5), kind="stable")[:count]]

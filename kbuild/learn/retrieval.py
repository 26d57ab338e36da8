"""How well items fit a text or each other. Search, "more like this" and recommendations all rank by this."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from kbuild.learn.items import Dense, ItemMatrix, Numbers, Vectors, unit_length, unit_sparse

_MEANING = 0.3  # the share of the dense vectors, beside the words


def likeness(items: Vectors, wanted: Vectors) -> Dense:
    """Items by wanted rows, up to 1. Words tell the same story from its neighbours; dense vectors bridge synonyms."""
    by_words = (items.tfidf @ wanted.tfidf.T).toarray()
    return np.asarray((1 - _MEANING) * by_words + _MEANING * (items.dense @ wanted.dense.T).clip(0) ** 2)


def fit_to_text(matrix: ItemMatrix, text: str) -> tuple[Dense, Dense]:
    """For each item, its cosine with the text, and the share of the text's words that it has, by their rarity."""
    typed = matrix.tfidf_of([text])
    held = matrix.tfidf[:, typed.indices]
    return held @ typed.data, (held > 0) @ typed.data / max(float(typed.data.sum()), 1e-9)


def centres(vectors: Vectors, parts: Sequence[Numbers]) -> Vectors:
    """One row of length 1 for each set of rows."""
    rows = np.concatenate(parts)
    bounds = np.cumsum([0, *map(len, parts)])
    members = csr_array((np.ones(len(rows), np.float32), rows, bounds), shape=(len(parts), len(vectors.dense)))
    return Vectors(unit_sparse(members @ vectors.tfidf), unit_length(members @ vectors.dense))

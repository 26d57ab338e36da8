"""How like items and topics are."""

import numpy as np
from scipy.sparse import csr_array

from kbuild.learn.items import Dense, Numbers, unit_length
from kbuild.learn.ontology.draft import Draft


def direction(tfidf: csr_array, rows: Numbers) -> Dense:
    """The centroid, at length 1."""
    return unit_length(np.asarray(tfidf[rows].sum(axis=0)))


def likeness_to_own(draft: Draft) -> Dense:
    """Each item's cosine with the other items of its topic."""
    tfidf, held, scores = draft.matrix.tfidf, draft.all_rows(), np.zeros(len(draft.matrix))
    for topic, rows in draft.own_rows().items():
        scores[rows] = _cosines(tfidf, rows, held[topic])
    return scores


def closest_topics(draft: Draft, rows: Numbers) -> list[str | None]:
    """For each row, the topic without subtopics whose other items it is most like. None if it is like none."""
    tfidf, outline = draft.matrix.tfidf, draft.outline()
    leaves = {topic: held for topic, held in draft.all_rows().items() if not outline.children[topic]}
    cosines = np.stack([np.full(len(rows), 1e-4), *(_cosines(tfidf, rows, held) for held in leaves.values())])
    choices = [None, *leaves]
    return [choices[best] for best in cosines.argmax(axis=0)]


def _cosines(tfidf: csr_array, rows: Numbers, members: Numbers) -> Dense:
    """With the sum of `members`, less the row itself: else any item would be typical of a small topic."""
    total, part = np.asarray(tfidf[members].sum(axis=0), np.float64), tfidf[rows]
    products, own = part @ total, np.isin(rows, members) * part.power(2).sum(axis=1)
    squares = total @ total - np.where(own > 0, 2 * products - own, 0)
    return np.asarray(np.where(squares > 1e-4, (products - own) / np.sqrt(np.maximum(squares, 1e-4)), own))

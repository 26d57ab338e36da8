"""SearchPoint: the hits of a search in groups around a circle, and their ranking for any point inside it."""

from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage

from kbuild.learn.items import Dense, ItemMatrix, Numbers
from kbuild.learn.retrieval import centres, likeness
from kbuild.learn.topic_tree import divide
from kbuild.records.retrieval import Point
from kbuild.records.topics import unrepeated

GROUPED = 200  # the best hits decide the groups; any further ones join the nearest
_KEYWORDS = 6


class Senses(NamedTuple):
    labels: Numbers  # of each hit
    affinity: Dense  # hits by groups, up to 1
    keywords: list[list[str]]
    places: Dense  # of each group


def senses_of(matrix: ItemMatrix, rows: Numbers, text: str, count: int | None) -> Senses:
    """`rows` are the hits, the best first. The words of `text` are no keywords, as all groups have them."""
    hits, leading = matrix.vectors.take(rows), rows[:GROUPED]
    labels = divide(matrix.vectors.take(leading), count)
    parts = [np.flatnonzero(labels == label) for label in range(labels.max() + 1)]
    middles = centres(hits, parts)
    affinity = likeness(hits, middles)
    is_typed = matrix.tfidf_of([text]).toarray()[0] > 0
    everywhere = matrix.centroid(leading) * (len(parts) > 1)
    weights = (np.where(is_typed, 0, matrix.centroid(rows[part]) - 0.7 * everywhere) for part in parts)
    keywords = [unrepeated(matrix.leading(own, 2 * _KEYWORDS))[:_KEYWORDS] for own in weights]
    # Like groups are neighbours on the circle, which starts at the top.
    order = leaves_list(linkage(middles.dense, "average", optimal_ordering=True)) if len(parts) > 2 else [0, 1]
    seats = np.argsort(order)[: len(parts)]
    angles = 2 * np.pi * (seats - seats[0]) / len(parts)
    return Senses(
        np.concatenate([labels, affinity[GROUPED:].argmax(axis=1)]),
        affinity / affinity[:GROUPED].max(axis=0).clip(1e-6),
        keywords,
        np.stack([np.sin(angles), np.cos(angles)], axis=1).round(4) + 0.0,
    )


def weights_at(places: Dense, focus: Point) -> Dense:
    """Each group's share: none at the centre, all at its own place, and by nearness in between."""
    pull = 1 / np.linalg.norm(places - focus, axis=1).clip(1e-9) ** 4
    return np.asarray(min(1.0, 2 * float(np.hypot(*focus))) * pull / pull.sum())


def reranked(relevance: Dense, senses: Senses, weights: Dense) -> Dense:
    """With all weight on one group, its members come first. With two, those of either that resemble both lead."""
    chosen = weights / max(float(weights.max()), 1e-9)
    toward = 0.55 * chosen[senses.labels] + 0.2 * relevance
    toward += 0.25 * senses.affinity.clip(0, 1) @ weights / max(float(weights.sum()), 1e-9)
    return np.asarray((1 - weights.sum()) * relevance + weights.sum() * toward)

"""Dividing items into topics, and topics into a tree."""

import warnings
from typing import NamedTuple

import numpy as np

from kbuild.learn.items import Numbers, Vectors


class Branch(NamedTuple):
    rows: Numbers  # with those of its branches
    branches: "list[Branch]"  # largest first


def divide(vectors: Vectors, count: int | None = None) -> Numbers:
    """Each item's topic, numbered from the largest."""
    from sklearn.cluster import KMeans

    count = min(count or int(np.clip(np.sqrt(len(vectors.dense) / 4), 1, 8)), len(vectors.dense))
    with warnings.catch_warnings(action="ignore"):
        labels = KMeans(count, n_init=3, random_state=0).fit_predict(vectors.dense)
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def grow(vectors: Vectors, count: int | None = None, depth: int | None = None) -> Branch:
    def branch(rows: Numbers, levels: int) -> Branch:
        labels = divide(vectors.take(rows), count) if levels and len(rows) > 3 else np.zeros(1, int)
        return Branch(rows, [branch(rows[labels == n], levels - 1) for n in range(labels.max() + 1) if labels.any()])

    return branch(np.arange(len(vectors.dense)), depth or 2)

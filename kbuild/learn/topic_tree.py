"""Dividing items into topics, and topics into a tree."""

import warnings
from math import isqrt
from typing import NamedTuple

import numpy as np
from scipy.linalg import lapack
from scipy.sparse import csr_array, diags_array
from sklearn.cluster import BisectingKMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils.extmath import randomized_svd

from kbuild.learn.items import Dense, Numbers, Vectors, evenly, k_means, one_thread, unit_length
from kbuild.records.ontology import BISECTING, KMEANS, REFINED, TopicOptions

# Topics are found in a sample, since all pairs of it are compared. The other items are then classified.
THOROUGH, QUICK = 3_000, 1_200
_NEIGHBOURS = 15
_SMOOTHINGS = 3
_DIMENSIONS = 100
_STARTS = 10
_RIDGE = 2.0
_REFINEMENTS = 10
_MOST_TOPICS = 12
_PRICE_OF_A_TOPIC = 0.015  # in modularity
_FEWEST_TO_DIVIDE = 4
_FEWEST_TO_SUBDIVIDE = 20  # unless a depth is asked for


class Branch(NamedTuple):
    rows: Numbers  # with those of its branches
    branches: "list[Branch]"  # largest first


def grow(vectors: Vectors, count: int | None = None, depth: int | None = None) -> Branch:
    options = TopicOptions(count=count, depth=depth)

    def branch(rows: Numbers, level: int) -> Branch:
        return Branch(rows, [branch(part, level + 1) for part in parts_of(vectors, rows, level, options)])

    return branch(np.arange(vectors.tfidf.shape[0]), 0)


def parts_of(vectors: Vectors, rows: Numbers, level: int, options: TopicOptions, sample: int = 0) -> list[Numbers]:
    """The subtopics of a topic at `level`, largest first. Items without features are in none."""
    rows = rows[np.diff(vectors.tfidf.indptr)[rows] > 0]
    fewest = _FEWEST_TO_SUBDIVIDE if level and not options.depth else 2
    if level >= (options.depth or (1 if options.count else 2)) or len(rows) < fewest:
        return []
    labels = divide(vectors.take(rows), options.count, options.method, sample or (QUICK if level else THOROUGH))
    return [rows[labels == label] for label in range(labels.max() + 1)] if labels.any() else []


def divide(vectors: Vectors, count: int | None = None, method: str = REFINED, sample: int = QUICK) -> Numbers:
    """Each item's topic, numbered from the largest. Items that are all alike give fewer than `count`."""
    size = vectors.tfidf.shape[0]
    if count == 1 or size < (2 if count else _FEWEST_TO_DIVIDE) or not vectors.tfidf.nnz:
        return np.zeros(size, np.int64)
    count = count and min(count, size)
    with one_thread(), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        if method == REFINED:
            labels = _refined(vectors.tfidf, count, max(sample, min(5 * (count or 0), 2 * THOROUGH), count or 0))
        else:
            count = count or len(np.unique(_refined(vectors.tfidf, None, sample)))
            if method == BISECTING:
                model = BisectingKMeans(count, n_init=3, bisecting_strategy="largest_cluster", random_state=0)
                labels = model.fit_predict(vectors.tfidf)
            else:
                labels = k_means(vectors.tfidf if method == KMEANS else vectors.dense, count, _STARTS)
    return np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]


def _refined(tfidf: csr_array, count: int | None, sample: int) -> Numbers:
    """k-means on LSI vectors that are smoothed over their neighbours; then a classifier corrects the borders."""
    rows = evenly(np.arange(tfidf.shape[0]), sample)
    known = tfidf[rows]
    products = (known @ known.T).toarray()
    ties = _ties(products, min(_NEIGHBOURS, isqrt(len(rows)), len(rows) // (2 * (count or 1))))
    # A network of few neighbours has modules within any topic, so the count is judged on a denser one.
    wider = ties if count else _ties(products, min(2 * _NEIGHBOURS, len(rows) // 4))
    means = products.mean(axis=0)
    products += means.mean() - means
    products -= means[:, None]
    if products.max() < 1e-5:
        return np.zeros(tfidf.shape[0], np.int64)
    points = _smoothed(products, ties, count or _MOST_TOPICS)
    count = count or _best_count(points, wider)
    starts = int(np.clip(200 // count, 1, _STARTS))
    first = np.unique(k_means(points, count, starts), return_inverse=True)[1]
    labels, duals = _corrected(products, first)
    if len(rows) == tfidf.shape[0]:
        return labels
    scores = tfidf @ (known.T @ duals)
    everyone: Numbers = (scores - scores[rows].mean(axis=0)).argmax(axis=1)
    everyone[rows] = labels
    return everyone


def _ties(products: Dense, neighbours: int) -> csr_array:
    size, neighbours = len(products), max(1, neighbours)
    distances = -products
    np.fill_diagonal(distances, np.inf)
    nearest = np.argpartition(distances, neighbours - 1, axis=1)[:, :neighbours]
    weights = np.maximum(np.take_along_axis(products, nearest, axis=1), 0)
    ties = csr_array((weights.ravel(), nearest.ravel(), np.arange(size + 1) * neighbours), shape=(size, size))
    return ties + ties.T


def _smoothed(centred: Dense, ties: csr_array, count: int) -> Dense:
    dimensions = min(len(centred), max(count, min(_DIMENSIONS, len(centred) // 3)))
    left, strengths, _ = randomized_svd(centred, dimensions, n_iter=2, random_state=0)
    points = unit_length(left * np.sqrt(strengths))
    steps = diags_array(2 / np.maximum(ties.sum(axis=1), 1e-9)) @ ties
    # With few items to a topic, further steps would cross its border.
    for _ in range(min(_SMOOTHINGS, len(centred) // (2 * count) + 1)):
        points = unit_length(points + steps @ points)
    return points


def _best_count(points: Dense, ties: csr_array) -> int:
    """By the modularity of the network of neighbours. The search ends three counts after the best."""
    pairs, best, best_worth = ties.tocoo(), 1, 0.0
    weights = pairs.data / max(pairs.data.sum(), 1e-9)
    for count in range(2, min(_MOST_TOPICS, len(points) // 2) + 1):
        if count > best + 3:
            break
        labels = k_means(points, count, starts=3)
        within = weights[labels[pairs.row] == labels[pairs.col]].sum()
        worth = within - (np.bincount(labels[pairs.row], weights) ** 2).sum() - _PRICE_OF_A_TOPIC * count
        if worth > best_worth:
            best, best_worth = count, worth
    return best


def _corrected(centred: Dense, labels: Numbers) -> tuple[Numbers, Dense]:
    """Give each item the topic that a ridge classifier of all others gives it, until none moves.

    Leaving one out has a closed form, so one inverse serves every round. Also gives the classifier's dual weights.
    """
    centred[np.diag_indices_from(centred)] += _RIDGE
    upper = lapack.spotri(lapack.spotrf(centred.T, overwrite_a=True)[0], overwrite_c=True)[0]
    inverse, own = upper + np.triu(upper, 1).T, upper.diagonal()[:, None]
    count = labels.max() + 1
    for remaining in reversed(range(_REFINEMENTS + 1)):
        targets = np.eye(count, dtype=np.float32)[labels]
        targets -= targets.mean(axis=0)
        duals = inverse @ targets
        moved = (targets - duals / own).argmax(axis=1)
        # An item that is alone, or like no other, has nobody to speak for its topic.
        moved = np.where(np.isin(labels, moved[moved == labels]), moved, labels)
        if not remaining or (moved == labels).all():
            break
        labels = moved
    return labels, duals

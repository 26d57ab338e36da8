"""The words that set each side apart, in all and within each topic. A row whose side is -1 takes no part."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from kbuild.learn.classifiers import separating_weights
from kbuild.learn.items import Dense, ItemMatrix, Numbers, unit_sparse
from kbuild.learn.naming import name_of
from kbuild.learn.retrieval import centres
from kbuild.learn.topic_tree import divide
from kbuild.records.rows import Rows

_FEWEST_IN_TOPIC = 4  # documents of a side
_FEWEST_USERS = 3
_STANDARD_ERRORS = 2.0  # by which a side's mean weight of a word must exceed the others'
_FEWEST_EVENTS = 20  # to look for topics in


def without_words(matrix: ItemMatrix, words: Collection[str]) -> ItemMatrix:
    tfidf = csr_array(matrix.tfidf * ~matrix.features["name"].is_in(list(words)).to_numpy())
    tfidf.eliminate_zeros()
    return replace(matrix, tfidf=unit_sparse(tfidf))


def keywords_of(matrix: ItemMatrix, sides: Numbers, count: int, limit: int) -> list[list[str]]:
    """Those with the largest weights in an SVM of each side against the rest, if chance would seldom give them."""
    found = []
    for side in range(count):
        own, others = np.flatnonzero(sides == side), np.flatnonzero((sides != side) & (sides >= 0))
        (mean, variance), (other_mean, other_variance) = (_mean_weights(matrix, rows) for rows in (own, others))
        is_habit = mean - other_mean >= _STANDARD_ERRORS * np.sqrt(variance + other_variance)
        is_habit &= matrix.holders(own) >= min(_FEWEST_USERS, len(own))
        found.append(matrix.leading(separating_weights(matrix.tfidf, own, others) * is_habit, limit))
    return found


def _mean_weights(matrix: ItemMatrix, rows: Numbers) -> tuple[Dense, Dense]:
    """Each feature's, and the variance of that mean."""
    mean, size = matrix.centroid(rows), max(1, len(rows))
    return mean, (matrix.tfidf[rows].power(2).sum(axis=0) / size - mean**2).clip(0) / size


def topic_rows(
    matrix: ItemMatrix, sides: Numbers, events: Numbers, names: Sequence[str], learned: Mapping[str, str], limit: int
) -> Rows:
    """By the `learned` topics of documents, if they divide these."""
    rows = Rows(("topic", "side", "documents", "keywords"))
    taking_part = np.flatnonzero(sides >= 0)
    topics: dict[str, list[int]] = {}
    for row in taking_part.tolist():
        if topic := learned.get(matrix.ids[row]):
            topics.setdefault(topic, []).append(row)
    if sum(len(members) >= 2 * _FEWEST_IN_TOPIC for members in topics.values()) < 2:
        topics = _found_topics(matrix, taking_part, events[taking_part])
    for topic, members in sorted(topics.items(), key=lambda entry: (-len(entry[1]), entry[0])):
        sizes = np.bincount(sides[members], minlength=len(names))
        if (sizes >= _FEWEST_IN_TOPIC).sum() >= 2:
            within = np.where(np.isin(np.arange(len(sides)), members), sides, -1)
            for name, size, keywords in zip(names, sizes, keywords_of(matrix, within, len(names), limit), strict=True):
                if size >= _FEWEST_IN_TOPIC:
                    rows.append({"topic": topic, "side": name, "documents": int(size), "keywords": keywords})
    return rows


def _found_topics(matrix: ItemMatrix, rows: Numbers, events: Numbers) -> dict[str, list[int]]:
    """Events are divided, and not articles, which could part by their source's style."""
    distinct, event = np.unique(events, return_inverse=True)
    if len(distinct) < _FEWEST_EVENTS:
        return {}
    labels = divide(centres(matrix.vectors, [rows[event == number] for number in range(len(distinct))]))[event]
    parts = [rows[labels == label] for label in np.unique(labels)] if labels.any() else []
    return {name_of(matrix, part, np.setdiff1d(rows, part)): part.tolist() for part in parts}

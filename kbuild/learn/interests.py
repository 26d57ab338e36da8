"""SEKTbar: a tree of a reader's interests, the current ones among them, and what to read next."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kbuild.learn.items import Dense, ItemMatrix, Numbers, Vectors, best_first
from kbuild.learn.naming import telling_words
from kbuild.learn.retrieval import centres, likeness
from kbuild.learn.topic_tree import Branch, grow

_FEWEST_TO_SUBDIVIDE = 10
_KEYWORDS = 6
_CURRENT = 0.4  # of the closeness of the closest leaf
_PAST = 0.25  # the weight of an interest that is not current
_LEAST_SCORE = 0.1
_SAME_STORY = 0.9
_FADING = 0.93  # with each recommendation for the same interest, so that others get their turn
_READINGS = 100  # the latest of an interest, with which unread items are compared


class Interest(NamedTuple):
    path: tuple[int, ...]
    rows: Numbers
    is_leaf: bool
    closeness: float  # to the most recent items
    current: bool
    keywords: list[str]
    typical: Numbers


class Recommendation(NamedTuple):
    row: int
    score: float
    interest: Interest
    because: int  # the row of the history that is most like it


def interests_of(history: ItemMatrix, recent: int) -> list[Interest]:
    """Parents first. The rows of `history` run from the oldest to the latest."""
    branches = dict(_walk(grow(history.vectors, depth=2), ()))
    latest = np.arange(len(history))[-recent:]
    middles = centres(history.vectors, [branch.rows for branch in branches.values()])
    closeness = dict(zip(branches, likeness(middles, centres(history.vectors, [latest]))[:, 0].tolist(), strict=True))
    touched = [path for path, branch in branches.items() if not branch.branches and branch.rows.max() >= latest[0]]
    least = _CURRENT * max((closeness[path] for path in touched), default=0)
    current = {path[:level] for path in touched if closeness[path] >= least for level in range(len(path) + 1)}
    interests = []
    for number, (path, branch) in enumerate(branches.items()):
        around = history.centroid(branches[path[:-1]].rows) * bool(path)
        keywords = telling_words(history, branch.rows, 0.8 * around)[:_KEYWORDS]
        fit = likeness(history.vectors.take(branch.rows), middles.take(np.array([number])))[:, 0]
        typical = branch.rows[best_first(fit, 3)]
        interests.append(
            Interest(path, branch.rows, not branch.branches, closeness[path], path in current, keywords, typical)
        )
    return interests


def _walk(branch: Branch, path: tuple[int, ...]) -> Iterator[tuple[tuple[int, ...], Branch]]:
    if path and len(branch.rows) < _FEWEST_TO_SUBDIVIDE:
        branch = Branch(branch.rows, [])
    yield path, branch
    for number, part in enumerate(branch.branches, 1):
        yield from _walk(part, (*path, number))


def recommend(
    items: Vectors, unread: Numbers, history: Vectors, known: Dense, interests: list[Interest], count: int
) -> list[Recommendation]:
    """`history` is in the features of `items`, and `known` says how much of each of its rows those express."""
    offers = []
    for interest in (interest for interest in interests if interest.is_leaf):
        rows = np.sort(interest.rows)[-_READINGS:]
        fit = likeness(items, centres(history, [rows]))[unread, 0] * known[rows].mean()
        best = best_first(fit * (fit >= _LEAST_SCORE), 2 * count + 10)
        # Against the whole history, as another copy of a story that was read is nothing new.
        alike = likeness(items.take(unread[best]), history) * known
        fresh = np.flatnonzero(alike.max(axis=1) < _SAME_STORY)
        for turn, place in enumerate(fresh):
            score = fit[best[place]] * _FADING**turn * (1 if interest.current else _PAST)
            because = rows[alike[place, rows].argmax()]
            offers.append(Recommendation(int(unread[best[place]]), float(score), interest, int(because)))
    chosen: list[Recommendation] = []
    for offer in sorted(offers, key=lambda offer: (-round(offer.score, 5), offer.row)):
        if len(chosen) == count:
            break
        earlier = items.take(np.array([other.row for other in chosen], np.int64))
        if likeness(earlier, items.take(np.array([offer.row]))).max(initial=0) < _SAME_STORY:
            chosen.append(offer)
    return chosen

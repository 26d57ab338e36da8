"""Articles about one event, by best reciprocal hit."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from kbuild.learn.items import Dense, Numbers

# Two articles with no true mate are often each other's best hit, but then hardly ahead of their next best.
_RUNNERS_UP = 5
_AHEAD = 1.7
_MARGIN = 0.06
_LEAST_COSINE = 0.14
_BLOCK_ROWS = 256


class Match(NamedTuple):
    first: int  # the row of the earlier side
    second: int
    score: float


def match_events(tfidf: csr_array, days: Dense, sides: Numbers, window: int) -> tuple[list[Match], Numbers]:
    """The matches between each two sides, best first, and each row's event as the number of one of its rows.

    `days` is NaN for a row with no date, which may match any other. An event has one article of a side at most.
    """
    hits = [
        hit
        for first, second in combinations(np.unique(sides), 2)
        for hit in _reciprocal(tfidf, days, np.flatnonzero(sides == first), np.flatnonzero(sides == second), window)
    ]
    members, matches = [[row] for row in range(len(sides))], []
    for hit in sorted(hits, key=lambda hit: -hit.score):
        joined = sorted({*members[hit.first], *members[hit.second]})
        if len(set(sides[joined])) == len(joined):
            matches.append(hit)
            for row in joined:
                members[row] = joined
    return matches, np.array([rows[0] for rows in members], dtype=np.int64)


def _reciprocal(tfidf: csr_array, days: Dense, first: Numbers, second: Numbers, window: int) -> list[Match]:
    mate, score, usual = np.full(len(days), -1), np.zeros(len(days)), np.zeros(len(days))
    for own, opposite in ((first, second), (second, first)):
        for rows, others in _blocks(days, own, opposite, window):
            cosines = (tfidf[others] @ tfidf[rows].T).toarray().T
            cosines[np.abs(days[rows, None] - days[others]) > window] = 0
            mate[rows], score[rows] = others[cosines.argmax(axis=1)], cosines.max(axis=1)
            cut = max(0, len(others) - _RUNNERS_UP - 1)
            usual[rows] = (np.partition(cosines, cut, axis=1)[:, cut:].sum(axis=1) - score[rows]) / _RUNNERS_UP
    stands_out = score >= np.maximum(_LEAST_COSINE, _MARGIN + _AHEAD * (usual + usual[mate]) / 2)
    found = first[stands_out[first] & (mate[mate[first]] == first)]
    return list(map(Match, found.tolist(), mate[found].tolist(), score[found].tolist()))


def _blocks(days: Dense, own: Numbers, opposite: Numbers, window: int) -> Iterator[tuple[Numbers, Numbers]]:
    """Rows of neighbouring dates, with those that any of them could match."""
    ordered, theirs = own[np.argsort(days[own], kind="stable")], days[opposite]
    for at in range(0, len(ordered), _BLOCK_ROWS):
        rows = ordered[at : at + _BLOCK_ROWS]
        others = opposite[~((theirs < days[rows].min() - window) | (theirs > days[rows].max() + window))]
        if len(others):
            yield rows, others

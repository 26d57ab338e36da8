"""Degree, PageRank and communities of the concept space."""

import numba
import numpy as np
import polars as pl
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_DAMPING = 0.85
_PAGERANK_STEPS = 40
_SWEEPS = 8
# Modularity judges a community against the whole graph, so on a large one it merges unrelated subjects, and a small
# change moves thousands of concepts. Here the graph counts as no larger than this: the edges of some 2,000 concepts.
_HORIZON = 12_000.0


def centrality(associations: pl.DataFrame, concept_count: int) -> pl.DataFrame:
    """One row a concept: `concept`, `degree`, `pagerank` and `community`.

    `degree` counts distinct associates in either direction. `pagerank` is scaled so that a concept in no one's list has
    0.15, whatever the size of the graph. `community` is the number of the community's member of highest PageRank.
    """
    start, end, rank = (associations[column].to_numpy().astype(np.int64) for column in ("start", "end", "rank"))
    # Ranks mean the same under every measure, which weights do not.
    strength = 1 / np.sqrt(rank)
    pagerank = pl.Series(pagerank_of(start, end, strength, concept_count)).round_sig_figs(2)
    graph = _merged(np.r_[start, end], np.r_[end, start], np.r_[strength, strength], concept_count)
    degree = np.bincount(graph[0], minlength=concept_count)
    concepts = pl.DataFrame({"degree": degree, "pagerank": pagerank, "group": _communities(*graph, concept_count)})
    leader = pl.col("concept").filter(pl.col("pagerank") == pl.col("pagerank").max()).min().over("group")
    return concepts.with_columns(concept=pl.int_range(pl.len(), dtype=pl.Int32)).select(
        "concept", pl.col("degree").cast(pl.Int32), "pagerank", community=leader
    )


def pagerank_of(start: Integers, end: Integers, strength: Floats, size: int) -> Floats:
    share = _DAMPING * strength / np.bincount(start, strength, size)[start]
    pagerank: Floats = np.ones(size)
    for _ in range(_PAGERANK_STEPS):
        pagerank = 1 - _DAMPING + np.bincount(end, pagerank[start] * share, size).astype(np.float64)
    return pagerank


def _merged(start: Integers, end: Integers, strength: Floats, size: int) -> tuple[Integers, Integers, Floats]:
    """The edges in order, with parallel ones added up."""
    keys, edge = np.unique(start * size + end, return_inverse=True)
    return keys // max(size, 1), keys % max(size, 1), np.bincount(edge, strength).astype(np.float64)


def _communities(start: Integers, end: Integers, strength: Floats, size: int) -> Integers:
    """Louvain's method in a fixed order, on edges that are given both ways."""
    group = np.arange(size)
    total = min(float(strength.sum()), _HORIZON)
    while len(start):
        volume = np.bincount(start, strength, size).astype(np.float64)
        label = np.arange(size)
        bounds = np.searchsorted(start, np.arange(size + 1))
        _move(bounds, end, strength, volume, volume.copy(), 1 / total, label, np.zeros(size))
        kept, label = np.unique(label, return_inverse=True)
        if len(kept) == size:
            break
        group, size = label[group], len(kept)
        start, end, strength = _merged(label[start], label[end], strength, size)
    return group


@numba.njit(cache=True)
def _move(
    bounds: Integers,
    end: Integers,
    strength: Floats,
    volume: Floats,
    held: Floats,
    price: float,
    label: Integers,
    pull: Floats,
) -> None:
    """Give each node the `label` that adds most modularity. `held` is each label's volume, `pull` is scratch."""
    for _ in range(_SWEEPS):
        for node in range(len(label)):
            for edge in range(bounds[node], bounds[node + 1]):
                if end[edge] != node:
                    pull[label[end[edge]]] += strength[edge]
            best = label[node]
            held[best] -= volume[node]
            best_gain = pull[best] - price * volume[node] * held[best]
            for edge in range(bounds[node], bounds[node + 1]):
                other = label[end[edge]]
                gain = pull[other] - price * volume[node] * held[other]
                if gain > best_gain:
                    best, best_gain = other, gain
                pull[other] = 0.0
            label[node] = best
            held[best] += volume[node]

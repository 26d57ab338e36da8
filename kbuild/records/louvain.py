"""Louvain's method (Blondel and others, 2008), which linking and learning share."""

from collections.abc import Callable
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

_SWEEPS = 8


class Edges(NamedTuple):
    """Given both ways, and sorted by `start`."""

    start: Integers
    end: Integers
    strength: Floats
    size: int  # how many nodes


def merged(start: Integers, end: Integers, strength: Floats, size: int) -> Edges:
    """The edges in order, with parallel ones added up."""
    keys, edge = np.unique(start * size + end, return_inverse=True)
    return Edges(keys // max(size, 1), keys % max(size, 1), np.bincount(edge, strength).astype(np.float64), size)


def louvain(edges: Edges, horizon: float, order: Callable[[int], Integers] = np.arange) -> Integers:
    """Each node's community. `horizon` is the total strength divided by the resolution; `order` visits the nodes."""
    group = np.arange(edges.size)
    while len(edges.start):
        label = settled(edges, horizon, np.arange(edges.size), order(edges.size))
        size = int(label.max()) + 1
        if size == edges.size:
            break
        group = label[group]
        edges = merged(label[edges.start], label[edges.end], edges.strength, size)
    return group


def settled(edges: Edges, horizon: float, label: Integers, order: Integers) -> Integers:
    """`label` after single nodes have moved to where they add most modularity, numbered without gaps."""
    start, end, strength, size = edges
    volume = np.bincount(start, strength, size).astype(np.float64)
    bounds, label = np.searchsorted(start, np.arange(size + 1)), label.copy()
    held = np.bincount(label, volume, size).astype(np.float64)
    _move(order, bounds, end, strength, volume, held, 1 / horizon, label, np.zeros(size))
    return np.unique(label, return_inverse=True)[1]


@numba.njit(cache=True)
def _move(
    order: Integers,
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
        moved = False
        for node in order:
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
            moved |= best != label[node]
            label[node] = best
            held[best] += volume[node]
        if not moved:
            break

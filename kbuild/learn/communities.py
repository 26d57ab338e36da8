"""Communities of a symmetric matrix of ties, at the scale that the ties themselves suggest."""

import numpy as np
from scipy.sparse import csr_array
from scipy.special import xlogy

from kbuild.records.louvain import Edges, Floats, Integers, louvain, settled

_FITTING_STEPS = 6
_CLOSE_ENOUGH = 0.05
_MOST_VOTES = 12
_TIES_FOR_VOTES = 6_000_000  # visited in all votes together
_DISSENT = 0.01  # what is left of a tie that no vote kept inside a community


def membership(labels: Integers) -> csr_array:
    """Items by groups, with a 1 in each row."""
    return csr_array((np.ones(len(labels)), (np.arange(len(labels)), labels)))


def edges_of(ties: csr_array) -> Edges:
    size = ties.shape[0]
    return Edges(np.repeat(np.arange(size), np.diff(ties.indptr)), ties.indices.astype(np.int64), ties.data, size)


def communities(ties: csr_array) -> Integers:
    """Louvain's method at the resolution that fits a planted partition (Newman, 2016), then a vote of several runs."""
    edges, random, resolution = edges_of(ties), np.random.default_rng(0), 1.0
    if not ties.nnz:
        return np.arange(edges.size)

    def run(on: Edges) -> Integers:
        horizon = float(on.strength.sum()) / resolution
        return settled(on, horizon, louvain(on, horizon, random.permutation), random.permutation(on.size))

    for _ in range(_FITTING_STEPS):
        labels = run(edges)
        earlier, resolution = resolution, _fitting_resolution(edges, labels)
        if abs(resolution / earlier - 1) < _CLOSE_ENOUGH:
            break
    votes = min(_MOST_VOTES, _TIES_FOR_VOTES // ties.nnz)
    if votes < 3:
        return labels
    agreement = sum(vote[edges.start] == vote[edges.end] for vote in (run(edges) for _ in range(votes))) / votes
    return run(edges._replace(strength=edges.strength * (agreement + _DISSENT)))


def modularity(ties: csr_array, labels: Integers) -> float:
    inside, expected, total = _inside(edges_of(ties), labels)
    return float((inside - expected).sum() / total)


def saving(ties: csr_array, labels: Integers) -> float:
    """By how many nats the groups shorten a description of the ties, less the cost of describing the groups."""
    inside, expected, total = _inside(edges_of(ties), labels)
    tied, sizes = expected > 0, np.bincount(labels)
    outside, expected_outside = max(total - inside.sum(), 0.0), total - expected.sum()
    fit = xlogy(inside[tied], inside[tied] / expected[tied]).sum()
    fit += xlogy(outside, outside / expected_outside) if tied.sum() > 1 else 0.0
    naming = xlogy(len(labels), len(labels)) - xlogy(sizes, sizes).sum()
    return float(fit / 2 - naming - tied.sum() * np.log1p(total) / 2)


def _inside(edges: Edges, labels: Integers) -> tuple[Floats, Floats, float]:
    """The strength inside each group, what chance would put there, and the strength of all ties."""
    group, count, total = labels[edges.start], int(labels.max()) + 1, float(edges.strength.sum())
    inside = np.bincount(group, edges.strength * (group == labels[edges.end]), count)
    return inside.astype(np.float64), np.bincount(group, edges.strength, count) ** 2 / total, total


def _fitting_resolution(edges: Edges, labels: Integers) -> float:
    inside, expected, total = _inside(edges, labels)
    share, by_chance = inside.sum() / total, expected.sum() / total
    if not by_chance + 1e-9 < share < 1 - 1e-9:
        return 1.0
    within, between = share / by_chance, (1 - share) / (1 - by_chance)
    return float((within - between) / np.log(within / between))

"""A ComplEx factorisation (Trouillon and others, 2016), for what holds of single entities and not of their types."""

import math

import numba
import numpy as np

from kbuild.learn.types.triples import Factors, Integers, Triples

_RANK = 48
_FITS = 3
_EPOCHS = 30
_FALSE_FOR_EACH_FACT = 12
_RATE = 0.3
_SHRINKAGE = 0.0005


def factorise(triples: Triples) -> Factors:
    """Several fits side by side, scaled so that together they give the mean of their log odds."""
    fits = [_fit(triples, np.random.default_rng(seed)) for seed in range(_FITS)]
    return np.concatenate(fits, axis=2) / np.float32(_FITS ** (1 / 3))


def _fit(triples: Triples, random: np.random.Generator) -> Factors:
    """Logistic loss on the facts and on false cells near them, so that the cost follows the facts."""
    shape = (triples.size,) * 3
    not_false = np.sort(np.ravel_multi_index(tuple(np.r_[triples.facts, triples.unobserved].T), shape))
    by_sort, counts = np.argsort(triples.sorts, kind="stable"), np.bincount(triples.sorts)
    factors = random.normal(0, 0.1, (triples.size, 2, _RANK)).astype(np.float32)
    squares = np.full_like(factors, 0.1)
    for _ in range(_EPOCHS):
        near = np.tile(triples.facts, (_FALSE_FOR_EACH_FACT, 1))
        changed = np.arange(len(near)), random.integers(3, size=len(near))
        sorts = triples.sorts[near[changed]]
        near[changed] = by_sort[(counts.cumsum() - counts)[sorts] + random.integers(counts[sorts])]
        false = near[~np.isin(np.ravel_multi_index(tuple(near.T), shape), not_false)]
        cells = np.r_[triples.facts, false]
        _descend(factors, squares, cells, len(triples.facts), random.permutation(len(cells)))
    return factors


@numba.njit(cache=True, nogil=True, fastmath=True, error_model="numpy")
def _descend(factors: Factors, squares: Factors, cells: Integers, facts: int, order: Integers) -> None:
    """One pass of AdaGrad. The first `facts` cells are true."""
    slopes = np.empty((3, 2, factors.shape[2]), np.float32)
    for cell in order:
        s, p, o = cells[cell, 0], cells[cell, 1], cells[cell, 2]
        odds = np.float32(0)
        for k in range(factors.shape[2]):
            slopes[0, 0, k] = factors[p, 0, k] * factors[o, 0, k] + factors[p, 1, k] * factors[o, 1, k]
            slopes[0, 1, k] = factors[p, 0, k] * factors[o, 1, k] - factors[p, 1, k] * factors[o, 0, k]
            odds += factors[s, 0, k] * slopes[0, 0, k] + factors[s, 1, k] * slopes[0, 1, k]
        error = np.float32(1 / (1 + math.exp(-odds)) - (cell < facts))
        if abs(error) < 0.002:
            continue
        for k in range(factors.shape[2]):
            slopes[1, 0, k] = factors[s, 0, k] * factors[o, 0, k] + factors[s, 1, k] * factors[o, 1, k]
            slopes[1, 1, k] = factors[s, 0, k] * factors[o, 1, k] - factors[s, 1, k] * factors[o, 0, k]
            slopes[2, 0, k] = factors[s, 0, k] * factors[p, 0, k] - factors[s, 1, k] * factors[p, 1, k]
            slopes[2, 1, k] = factors[s, 0, k] * factors[p, 1, k] + factors[s, 1, k] * factors[p, 0, k]
        for end in range(3):
            item = cells[cell, end]
            for part in range(2):
                for k in range(factors.shape[2]):
                    slope = error * slopes[end, part, k] + np.float32(_SHRINKAGE) * factors[item, part, k]
                    squares[item, part, k] += slope * slope
                    factors[item, part, k] -= np.float32(_RATE) * slope / np.sqrt(squares[item, part, k])

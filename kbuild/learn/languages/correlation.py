"""Regularised canonical correlation analysis of two or more views: KCCA with the linear kernel, in its primal form.

The dual form needs a matrix of texts by texts. This one needs features by features, however many texts there are.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import blas, cholesky, eigh, lapack
from scipy.sparse import csr_array

from kbuild.learn.items import Dense

_ROUNDS = 5
_WEAK = 0.3
_BLOCK = 10_000  # texts at a time, so that memory does not grow with them


class Directions(NamedTuple):
    weights: list[Dense]  # for each view, features by dimensions
    means: list[Dense]  # for each view, of its features
    correlations: Dense  # between the views, with the ridge; falling


def canonical_directions(
    views: Sequence[csr_array], dimensions: int, ridge: float, advance: Callable[[int], None] = lambda steps: None
) -> Directions:
    """The directions whose projections agree most, summed over all pairs of views. Row i of each view is one text.

    Each view is whitened by its scatter plus `ridge`, and subspace iteration finds the leading eigenvectors of the
    scatter between views. `advance` is called `steps(len(views))` times.
    """
    means = [np.asarray(view.mean(axis=0), np.float32) for view in views]
    whiteners = []
    for view, mean in zip(views, means, strict=True):
        whiteners.append(_whitener(view, mean, ridge))
        advance(1)
    bounds = np.cumsum([view.shape[1] for view in views])

    def weights_of(basis: Dense) -> list[Dense]:
        parts = zip(whiteners, np.split(basis, bounds[:-1]), strict=True)
        return [np.ascontiguousarray(blas.strmm(1, whitener, part)) for whitener, part in parts]

    def stepped(basis: Dense) -> Dense:
        parts = zip(whiteners, _scatter_between(views, means, weights_of(basis)), strict=True)
        advance(1)
        return np.vstack([blas.strmm(1, whitener, part, trans_a=True) for whitener, part in parts])

    dimensions = min(dimensions, int(bounds[-1]))
    basis = np.random.default_rng(0).standard_normal((bounds[-1], dimensions), np.float32)
    # Eigenvalues run from -1 / (views - 1) to 1. Shifts at Chebyshev's points damp the weak and negative ones best.
    points = np.polynomial.chebyshev.chebpts1(_ROUNDS)
    for shift in np.interp(points, (-1, 1), (-1 / (len(views) - 1), _WEAK)).tolist():
        basis = stepped(basis) - shift * basis
    basis = _orthonormal(basis)
    correlations, turn = eigh(basis.T @ stepped(basis))
    kept = np.flatnonzero(correlations > 1e-3)[::-1]
    return Directions(weights_of(basis @ turn[:, kept]), means, correlations[kept])


def steps(views: int) -> int:
    return views + _ROUNDS + 1


def _whitener(view: csr_array, mean: Dense, ridge: float) -> Dense:
    """The upper triangle U for which U'(scatter + ridge)U is the identity."""
    scatter = (view.T @ view).toarray(order="F")
    scatter = blas.ssyr(-view.shape[0], mean, a=scatter, overwrite_a=True)
    scatter[np.diag_indices_from(scatter)] += ridge
    inverse: Dense = lapack.strtri(cholesky(scatter, overwrite_a=True, check_finite=False), overwrite_c=True)[0]
    return inverse


def _scatter_between(views: Sequence[csr_array], means: list[Dense], weights: list[Dense]) -> list[Dense]:
    """For each view, its scatter with the mean projection of the other views."""
    sums = [np.zeros_like(weight) for weight in weights]
    offsets = [mean @ weight for mean, weight in zip(means, weights, strict=True)]
    for start in range(0, views[0].shape[0], _BLOCK):
        blocks = [view[start : start + _BLOCK] for view in views]
        projections = [block @ weight - offset for block, weight, offset in zip(blocks, weights, offsets, strict=True)]
        together = sum(projections)
        for total, block, own in zip(sums, blocks, projections, strict=True):
            total += block.T.tocsr() @ (together - own)
    return [total / (len(views) - 1) for total in sums]


def _orthonormal(basis: Dense) -> Dense:
    """By its Gram matrix, which is several times as fast as QR. Directions without length are dropped."""
    lengths, turn = eigh(basis.T @ basis)
    kept = lengths > 1e-5 * lengths[-1]
    return np.asarray(basis @ (turn[:, kept] / np.sqrt(lengths[kept])))

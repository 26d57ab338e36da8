"""Whether an article's words tell which of two sources it is from."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import eigvalsh
from scipy.sparse import csr_array

from kbuild.learn.items import Dense, Numbers

MOST_PAIRS = 500
_FOLDS = 10
_ROUNDS, _ROUND = 5, 200  # of permutations
_ENOUGH_RIVALS = 20  # once chance has done as well so often, more permutations cannot make p small
_RIDGE = 0.5  # 1 / 2C, for C = 1
_STEPS = 25


class Prediction(NamedTuple):
    break_even: float
    p: float


def predict_source(tfidf: csr_array, first: Numbers, second: Numbers) -> Prediction:
    """`first[i]` and `second[i]` are the two articles of one event, and always share a fold.

    The permutation test swaps the sources within events at random, and trains again.
    """
    pairs = len(first)
    vectors = tfidf[np.r_[first, second]]
    kernel = centred((vectors @ vectors.T).toarray())
    folds = np.tile(np.arange(pairs) % _FOLDS, 2)

    def break_evens(signs: Dense) -> Dense:
        labels = np.vstack([signs, -signs]).astype(np.float32)
        scores = np.zeros_like(labels)
        for fold in np.unique(folds):
            held, rest = folds == fold, folds != fold
            scores[held] = kernel[held][:, rest] @ svm_coefficients(kernel[rest][:, rest], labels[rest])
        return break_even(scores, labels > 0)

    observed = float(break_evens(np.ones((pairs, 1)))[0])
    random, rivals, tried = np.random.default_rng(0), 0, 0
    while tried < _ROUNDS * _ROUND and rivals < _ENOUGH_RIVALS:
        rivals += int((break_evens(random.choice([-1.0, 1.0], (pairs, _ROUND))) >= observed - 1e-9).sum())
        tried += _ROUND
    return Prediction(observed, (1 + rivals) / (1 + tried))


def svm_coefficients(kernel: Dense, labels: Dense) -> Dense:
    """A linear SVM with squared hinge loss for each column of `labels`, as the weight of each training row.

    Accelerated projected gradient on the dual, so that one matrix product serves all permutations.
    """
    size = len(kernel)
    steepest = float(eigvalsh(kernel, subset_by_index=(size - 1, size - 1))[0]) + _RIDGE
    root = (steepest / _RIDGE) ** 0.5
    weights = ahead = np.zeros_like(labels)
    for _ in range(_STEPS):
        moved = ahead + (labels - kernel @ ahead - _RIDGE * ahead) / steepest
        moved *= moved * labels > 0
        weights, ahead = moved, moved + (root - 1) / (root + 1) * (moved - weights)
    return weights


def break_even(scores: Dense, positive: NDArray[np.bool_]) -> Dense:
    """For each column, the precision where it equals the recall. Half its rows are positive; ties share the cut."""
    half, scores = len(scores) // 2, scores.round(5)
    cut = np.sort(scores, axis=0)[-half]
    above, tied = scores > cut, scores == cut
    share = (tied * positive).sum(axis=0) / tied.sum(axis=0)
    return np.asarray(((above * positive).sum(axis=0) + (half - above.sum(axis=0)) * share) / half)


def centred(products: Dense) -> Dense:
    """The inner products of the same points, moved so that their mean is the origin."""
    return np.asarray(products - products.mean(axis=0) - products.mean(axis=1, keepdims=True) + products.mean())


def on_a_plane(distances: Dense) -> Dense:
    """Classical multidimensional scaling: a point for each row. The first has no positive coordinate."""
    spreads, axes = np.linalg.eigh(centred(-(distances**2) / 2))
    points = axes[:, :-3:-1] * np.sqrt(np.maximum(spreads[:-3:-1], 0))
    return np.asarray(points * np.where(points[0] > 0, -1, 1))

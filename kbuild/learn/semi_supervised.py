"""Naive Bayes that also learns from unlabelled items."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array
from scipy.special import softmax

from kbuild.learn.items import Dense, Numbers

_SMOOTHING = 0.02
_EM_ROUNDS = 15
_COTRAINING_ROUNDS = 12
_COTRAINED_SHARE = 0.6  # of the items; the least certain are left out


def by_em(words: csr_array, examples: Numbers, labels: Numbers) -> Numbers:
    """Every row's label by expectation maximisation (Nigam and others, 2000)."""
    given = _one_hot(words.shape[0], examples, labels)
    beliefs = given
    for done in range(1, _EM_ROUNDS + 1):
        # The unlabelled gain weight slowly, so that their first errors do not drown the examples.
        beliefs = softmax(_log_odds(words, beliefs), axis=1) * (done / _EM_ROUNDS) ** 2
        beliefs[examples] = given[examples]
    return np.asarray(_log_odds(words, beliefs).argmax(axis=1))


def by_cotraining(views: Sequence[csr_array], examples: Numbers, labels: Numbers) -> Numbers:
    """Every row's label. Each view's classifier gives the other the items that it is surest of (Blum and Mitchell)."""
    size = views[0].shape[0]
    given = _one_hot(size, examples, labels)
    shares = np.bincount(labels) / len(labels)
    taught = [given, given]
    for done in range(1, _COTRAINING_ROUNDS + 1):
        quotas = np.ceil(shares * size * _COTRAINED_SHARE * (done / _COTRAINING_ROUNDS) ** 2).astype(int)
        surest = [_surest(_log_odds(view, known), quotas) for view, known in zip(views, taught, strict=True)]
        taught = [(2 * other + own) / 3 for own, other in (surest, surest[::-1])]
        for known in taught:
            known[examples] = given[examples]
    odds = [_log_odds(view, known) for view, known in zip(views, taught, strict=True)]
    return np.asarray(np.sum(odds, axis=0).argmax(axis=1))


def _one_hot(size: int, rows: Numbers, labels: Numbers) -> Dense:
    beliefs = np.zeros((size, labels.max() + 1), np.float32)
    beliefs[rows, labels] = 1
    return beliefs


def _log_odds(features: csr_array, beliefs: Dense) -> Dense:
    """Rows by labels. Each label's counts are scaled to one total, or the largest would take all rare words."""
    counts = features.T @ beliefs
    totals = np.maximum(counts.sum(axis=0), 1e-9)
    return np.asarray(features @ np.log(counts * (totals.mean() / totals) + _SMOOTHING))


def _surest(odds: Dense, quotas: Numbers) -> Dense:
    ordered = np.sort(odds, axis=1)
    margins, best = ordered[:, -1] - ordered[:, -2], odds.argmax(axis=1)
    chosen = np.zeros_like(odds)
    for label, quota in enumerate(quotas):
        rows = np.flatnonzero((best == label) & (margins > 0))
        chosen[rows[np.argsort(-margins[rows], kind="stable")[:quota]], label] = 1
    return chosen

"""The measures of association, each a formula on the same five numbers.

`joint` contexts hold both concepts, `first` and `second` hold each, there are `total` in all, and `p` belongs to the
p-norm. The formulas have no branches, so that numpy runs them on arrays and numba compiles them into the kernel.
Higher is always closer: a distance d is given as 1 / (1 + d). Logarithms are natural.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from kbuild.records.associations import Measure

Number = Any  # a float in the kernel, an array elsewhere
Formula = Callable[[Number, Number, Number, Number, float], Number]

_TINY = 1e-300
_SKEW = 0.01  # the share of one distribution mixed into the other, without which KL is infinite


def _log(value: Number) -> Number:
    return np.log(np.maximum(value, _TINY))


def _ratio(above: Number, below: Number) -> Number:
    return above / np.maximum(below, 1e-12)


def _entropy_part(count: Number, total: Number) -> Number:
    return -count / total * _log(count / total)


def _entropy(count: Number, total: Number) -> Number:
    return _entropy_part(count, total) + _entropy_part(total - count, total)


def _joint_entropy(joint: Number, first: Number, second: Number, total: Number) -> Number:
    alone = _entropy_part(first - joint, total) + _entropy_part(second - joint, total)
    return _entropy_part(joint, total) + alone + _entropy_part(total - first - second + joint, total)


def _divergence_from_mixture(joint: Number, first: Number, second: Number, own: float) -> Number:
    """KL(P || own P + (1 - own) Q), where P and Q are even over each concept's contexts."""
    shared = joint / first
    return -shared * _log(own + (1 - own) * first / second) - (1 - shared) * np.log(own)


def dice(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return 2 * joint / (first + second)


def jaccard(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return joint / (first + second - joint)


def cosine(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return joint / np.sqrt(first * second)


def chord(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return 1 / (1 + np.sqrt(np.maximum(2 - 2 * cosine(joint, first, second, total, p), 0.0)))


def p_norm(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    """Of the difference between the two vectors of contexts, each of length 1. With p = 2 it is the chord."""
    only_first, only_second = np.maximum(first - joint, 0.0), np.maximum(second - joint, 0.0)
    gap_first = np.sign(only_first) / np.sqrt(first)
    gap_second = np.sign(only_second) / np.sqrt(second)
    gap_both = np.sign(joint) * np.abs(1 / np.sqrt(first) - 1 / np.sqrt(second))
    # Dividing by the widest gap keeps a large or infinite p from underflowing.
    widest = np.maximum(np.maximum(gap_first, gap_second), np.maximum(gap_both, _TINY))
    apart = only_first * (gap_first / widest) ** p + only_second * (gap_second / widest) ** p
    return 1 / (1 + widest * (apart + joint * (gap_both / widest) ** p) ** (1 / p))


def pmi(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return np.log(joint * total / (first * second))


def npmi(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return _ratio(pmi(joint, first, second, total, p), -np.log(joint / total))


def mi(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    """Negative when the two meet less often than by chance, as are the other two-sided statistics."""
    information = _entropy(first, total) + _entropy(second, total) - _joint_entropy(joint, first, second, total)
    return np.sign(joint * total - first * second) * np.abs(information)


def nmi(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return _ratio(2 * mi(joint, first, second, total, p), _entropy(first, total) + _entropy(second, total))


def kl(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return 1 / (1 + _divergence_from_mixture(joint, first, second, _SKEW))


def jensen_shannon(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    both_ways = _divergence_from_mixture(joint, first, second, 0.5) + _divergence_from_mixture(
        joint, second, first, 0.5
    )
    return 1 / (1 + both_ways / 2)


def chi_squared(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    excess = joint * total - first * second
    return _ratio(total * excess * np.abs(excess), first * second * (total - first) * (total - second))


def z_score(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    expected = first * second / total
    return (joint - expected) / np.sqrt(expected)


def log_likelihood(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    return 2 * total * mi(joint, first, second, total, p)


def ngd(joint: Number, first: Number, second: Number, total: Number, p: float) -> Number:
    """Normalised Google distance, on the corpus's own counts."""
    distance = _ratio(np.log(np.maximum(first, second) / joint), np.log(total / np.minimum(first, second)))
    return 1 / (1 + distance)


FORMULAS: dict[Measure, Formula] = {
    "dice": dice,
    "jaccard": jaccard,
    "cosine": cosine,
    "chord": chord,
    "p-norm": p_norm,
    "pmi": pmi,
    "npmi": npmi,
    "mi": mi,
    "nmi": nmi,
    "kl": kl,
    "jensen-shannon": jensen_shannon,
    "chi-squared": chi_squared,
    "z-score": z_score,
    "log-likelihood": log_likelihood,
    "ngd": ngd,
}

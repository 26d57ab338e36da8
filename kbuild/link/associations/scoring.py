"""Scores for one concept or for given ones, with numpy alone."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from kbuild.link.associations.contexts import Contexts, Floats, Integers
from kbuild.link.associations.limits import limits_for
from kbuild.link.associations.measures import FORMULAS
from kbuild.records.associations import AssociationSettings

_WEIGHT_DIGITS = 2


class Associates(NamedTuple):
    """One concept's list, best first."""

    concept: Integers
    weight: Floats
    meetings: Integers


def rounded_weights(scores: Floats) -> Floats:
    """To two significant digits, so that a small change to the corpus leaves most weights as they were."""
    places = _WEIGHT_DIGITS - 1 - np.floor(np.log10(np.maximum(np.abs(scores), 1e-15)))
    up, down = 10 ** np.maximum(places, 0), 10 ** np.maximum(-places, 0)
    return np.asarray(np.round(scores * up / down) * down / up)


def rounded_counts(joint: Floats) -> Integers:
    """Weighted meetings as whole numbers. A pair that met at all has at least 1."""
    return np.asarray(np.maximum(np.round(joint), 1), np.int64)


def rank_counts(
    joint: ArrayLike, first: float, second: ArrayLike, total: float, settings: AssociationSettings
) -> Associates:
    """The list of a concept that is in `first` of `total` contexts.

    Candidate i is in `second[i]` contexts, `joint[i]` of them shared. The result's `concept` holds such positions i.
    """
    joints, seconds = np.asarray(joint, np.float64), np.asarray(second, np.float64)
    limits = limits_for(settings, total)
    met = np.flatnonzero((joints > 0) & (joints >= limits.least_count))
    scores = FORMULAS[settings.measure](joints[met], first, seconds[met], limits.total, settings.p)
    order = np.argsort(-scores, kind="stable")
    order = order[scores[order] >= limits.least_score][: settings.top]
    return Associates(met[order], rounded_weights(scores[order]), rounded_counts(joints[met[order]]))


def associates_of(contexts: Contexts, concept: int, settings: AssociationSettings) -> Associates:
    """The list that the whole concept space would give this concept."""
    frequency = contexts.frequency
    return rank_counts(contexts.meetings(concept), frequency[concept], frequency, contexts.total, settings)


def score_pair(contexts: Contexts, first: int, second: int, settings: AssociationSettings) -> float | None:
    """The measure for one pair, unrounded and with no limits. None when the two never meet."""
    joint = _shared(contexts, [first, second])
    if not joint:
        return None
    frequency = contexts.frequency
    return float(FORMULAS[settings.measure](joint, frequency[first], frequency[second], contexts.total, settings.p))


def joint_pmi(contexts: Contexts, concepts: Sequence[int]) -> float | None:
    """PMI of any number of concepts: the log of observed over expected contexts with all. None when there are none."""
    distinct = sorted(set(concepts))
    joint = _shared(contexts, distinct)
    if not joint:
        return None
    return math.log(joint / contexts.total) - float(np.log(contexts.frequency[distinct] / contexts.total).sum())


def _shared(contexts: Contexts, concepts: Sequence[int]) -> float:
    return float(contexts.weight[reduce(np.intersect1d, map(contexts.holding, concepts))].sum())

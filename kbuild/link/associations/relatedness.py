"""How closely two given concepts are related, whether or not they ever meet."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from kbuild.link.associations.contexts import Contexts, Floats, Integers
from kbuild.link.associations.measures import npmi, pmi

_DIRECT_SHARE = 0.25
_PROFILES_KEPT = 1024


def relatedness(contexts: Contexts, pairs: Iterable[tuple[int, int]]) -> Floats:
    """From 0 to 1 for each pair: three parts the likeness of the company that the two keep, one part their own NPMI."""
    frequency = contexts.frequency

    @lru_cache(_PROFILES_KEPT)
    def profile(concept: int) -> tuple[Integers, Floats, Floats]:
        """The concepts that this one meets, how often, and how telling each is, as a vector of length 1."""
        meetings = contexts.meetings(concept)
        met = np.flatnonzero(meetings)
        joint = meetings[met]
        # Against all of the concept's meetings, not its contexts: long paragraphs would else make everything telling.
        telling = np.log1p(joint) * np.maximum(pmi(joint, joint.sum(), frequency[met], frequency.sum(), 0), 0)
        return met, joint, telling / (np.linalg.norm(telling) or 1)

    def score(first: int, second: int) -> float:
        if first == second:
            return 1.0
        (met, joint, telling), (other_met, _, other_telling) = profile(first), profile(second)
        _, here, there = np.intersect1d(met, other_met, assume_unique=True, return_indices=True)
        direct = npmi(joint[met == second], frequency[first], frequency[second], contexts.total, 0).max(initial=0)
        return float((1 - _DIRECT_SHARE) * (telling[here] @ other_telling[there]) + _DIRECT_SHARE * direct)

    return np.array([score(first, second) for first, second in pairs], np.float64)

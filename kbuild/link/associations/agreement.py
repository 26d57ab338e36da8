"""How far the measures agree on a collection."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from kbuild.link.associations.contexts import Contexts, Floats
from kbuild.link.associations.limits import limits_for
from kbuild.link.associations.measures import FORMULAS
from kbuild.link.associations.scoring import rank_counts
from kbuild.records.associations import AssociationSettings, Measure

_SAMPLE = 200


class Agreement(NamedTuple):
    first: Measure
    second: Measure
    overlap: float  # the share of listed associates that both measures list
    correlation: float  # Spearman's, over all of a concept's candidates, averaged over concepts


def measure_agreement(contexts: Contexts, settings: AssociationSettings) -> list[Agreement]:
    """One row for each two measures, closest first. Empty when no concept has candidates that can be ordered.

    It looks at up to 200 concepts, drawn evenly from the mentions, so frequent concepts weigh as they do in use.
    """
    limits, frequency = limits_for(replace(settings, threshold=0.0), contexts.total), contexts.frequency
    # Scales differ, so no threshold applies.
    variants = [replace(settings, measure=measure, threshold=-np.inf) for measure in FORMULAS]
    shared, products = np.zeros((2, len(variants), len(variants)))
    for concept in np.unique(contexts.concept[:: len(contexts.concept) // _SAMPLE + 1]):
        meetings = contexts.meetings(concept)
        met = np.flatnonzero((meetings > 0) & (meetings >= limits.least_count))
        if len(met) < 2:
            continue
        counts = meetings[met], frequency[concept], frequency[met], limits.total
        listed = np.zeros((len(variants), len(met)))
        for row, variant in enumerate(variants):
            listed[row, rank_counts(*counts, variant).concept] = 1
        ranks = np.array([_standard_ranks(formula(*counts, settings.p)) for formula in FORMULAS.values()])
        shared += listed @ listed.T
        products += ranks @ ranks.T
    rows = [
        Agreement(first, second, round(float(shared[i, j] / shared[i, i]), 3), round(float(products[i, j] / scale), 3))
        for (i, first), (j, second) in combinations(enumerate(FORMULAS), 2)
        if (scale := np.sqrt(products[i, i] * products[j, j]))
    ]
    return sorted(rows, key=lambda row: (-row.overlap, -row.correlation))


def _standard_ranks(scores: Floats) -> Floats:
    """Ranks with mean 0 and length 1. Equal scores share a rank."""
    _, value, sizes = np.unique(scores.round(12), return_inverse=True, return_counts=True)
    ranks = (np.cumsum(sizes) - sizes / 2)[value] - len(scores) / 2
    return np.asarray(ranks / (np.linalg.norm(ranks) or 1))

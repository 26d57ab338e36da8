import math
from typing import get_args

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import distance

from kbuild.link.associations.measures import FORMULAS
from kbuild.records.associations import Measure

# Of 20 contexts, 3 hold both concepts, 1 the first alone, 6 the second alone and 10 neither.
TABLE = (3.0, 4.0, 9.0, 20.0)
G_SQUARED = 2 * (3 * math.log(3 / 1.8) + math.log(1 / 2.2) + 6 * math.log(6 / 7.2) + 10 * math.log(10 / 8.8))
ENTROPIES = -sum(share * math.log(share) for share in (0.2, 0.8, 0.45, 0.55))
BY_HAND = {
    "dice": 6 / 13,
    "jaccard": 0.3,
    "cosine": 0.5,
    "chord": 0.5,
    "p-norm": 1 / (1 + 1 / 2 + 6 / 3 + 3 / 6),
    "pmi": math.log(5 / 3),
    "npmi": math.log(5 / 3) / math.log(20 / 3),
    "mi": G_SQUARED / 40,
    "nmi": G_SQUARED / 20 / ENTROPIES,
    "kl": 1 / (1 + 0.75 * math.log(0.25 / (0.0025 + 0.11)) + 0.25 * math.log(100)),
    "jensen-shannon": 1 / (1 + (0.75 * math.log(18 / 13) + math.log(8 / 13) / 3 + 11 / 12 * math.log(2)) / 2),
    "chi-squared": 20 * 24**2 / (4 * 16 * 9 * 11),
    "z-score": 1.2 / math.sqrt(1.8),
    "log-likelihood": G_SQUARED,
    "ngd": 1 / (1 + math.log(3) / math.log(5)),
}
cells = st.integers(0, 40)


@pytest.mark.parametrize("measure", get_args(Measure))
def test_value_computed_by_hand(measure):
    assert FORMULAS[measure](*TABLE, 1.0) == pytest.approx(BY_HAND[measure])


@seed(1)
@settings(max_examples=60, deadline=None)
@given(st.integers(1, 40), cells, cells, cells)
def test_every_measure_is_finite_and_all_but_kl_are_symmetric(both, left, right, neither):
    total = float(both + left + right + neither)
    for measure, formula in FORMULAS.items():
        score = formula(both, both + left, both + right, total, 3.0)
        assert math.isfinite(score)
        if measure != "kl":
            assert formula(both, both + right, both + left, total, 3.0) == pytest.approx(score, abs=1e-9)


@seed(2)
@settings(max_examples=60, deadline=None)
@given(st.integers(1, 40), cells, cells, st.sampled_from([0.5, 1, 2, 3, math.inf]))
def test_distances_equal_those_of_the_written_out_vectors(both, left, right, p):
    first = np.repeat([1.0, 1.0, 0.0], [both, left, right])
    second = np.repeat([1.0, 0.0, 1.0], [both, left, right])
    gap = first / np.linalg.norm(first) - second / np.linalg.norm(second)
    distances = {
        "p-norm": np.linalg.norm(gap, p),
        "chord": np.linalg.norm(gap),
        "jensen-shannon": distance.jensenshannon(first, second) ** 2,
        "kl": stats.entropy(first, 0.01 * first / first.sum() + 0.99 * second / second.sum()),
    }
    for measure, expected in distances.items():
        assert FORMULAS[measure](both, first.sum(), second.sum(), 500.0, p) == pytest.approx(1 / (1 + expected))


@pytest.mark.parametrize("measure", ["pmi", "npmi", "mi", "nmi", "chi-squared", "z-score", "log-likelihood"])
def test_avoidance_scores_below_zero(measure):
    assert FORMULAS[measure](1.0, 50.0, 50.0, 100.0, 2.0) < 0

"""How well yes-or-no judgements of the same items agree."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

Labels = Sequence[bool]


class Agreement(NamedTuple):
    observed: float
    expected: float  # by chance

    @property
    def beyond_chance(self) -> float | None:
        """None if everybody always gave one and the same answer."""
        return _ratio(self.observed - self.expected, 1 - self.expected)


def cohens_kappa(first: Labels, second: Labels) -> Agreement:
    """Chance follows each judge's own share of yes."""
    one, other = sum(first) / len(first), sum(second) / len(second)
    return Agreement(multi_pi([first, second]).observed, one * other + (1 - one) * (1 - other))


def multi_pi(judges: Sequence[Labels]) -> Agreement:
    """Fleiss's measure: chance follows the share of yes among all judges."""
    votes = [sum(item) for item in zip(*judges, strict=True)]
    agreeing = sum(comb(yes, 2) + comb(len(judges) - yes, 2) for yes in votes)
    share = sum(votes) / len(votes) / len(judges)
    return Agreement(agreeing / comb(len(judges), 2) / len(votes), share**2 + (1 - share) ** 2)


def precision_recall_f1(found: Labels, truth: Labels) -> tuple[float | None, float | None, float | None]:
    right = sum(one and other for one, other in zip(found, truth, strict=True))
    return _ratio(right, sum(found)), _ratio(right, sum(truth)), _ratio(2 * right, sum(found) + sum(truth))


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None

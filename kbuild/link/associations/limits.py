"""What a pair must reach to be listed, given the size of the collection."""

import math
from typing import NamedTuple

from kbuild.records.associations import AssociationSettings

_SMALL = 1024  # contexts; under this there is too little text to ask that a meeting be repeated
_TINY = 64
_SLACK = 1e-9  # sums of fractional weights fall just short of whole numbers


class Limits(NamedTuple):
    total: float  # the number of contexts that enters the measure
    least_count: float
    least_score: float


def limits_for(settings: AssociationSettings, total: float) -> Limits:
    """The limits that the settings give, with the open ones suited to `total` contexts."""
    is_small = total < _SMALL
    if not is_small:
        # Rounded up to five binary digits, so that a new document seldom changes every weight.
        step = 2 ** (math.floor(math.log2(total)) - 4)
        total = math.ceil(total / step) * step
    least_count = settings.min_count if settings.min_count is not None else 0 if is_small else 2
    least_score = settings.threshold if settings.threshold is not None else _SLACK
    if settings.measure == "log-likelihood" and settings.threshold is None:
        # The subject of a few paragraphs is in all of them, and would else be associated with nothing.
        total = max(total, _TINY)
        if not is_small:
            least_score = math.log(total)  # what the Bayesian information criterion asks of one more parameter
    return Limits(float(total), least_count - _SLACK, float(least_score))

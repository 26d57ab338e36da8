"""How associations are computed: the `[associations]` table of kbuild.toml."""

import math
from typing import Literal, get_args

from msgspec import Struct

from kbuild.errors import UsageError

Measure = Literal[
    "dice",
    "jaccard",
    "cosine",
    "chord",
    "p-norm",
    "pmi",
    "npmi",
    "mi",
    "nmi",
    "kl",
    "jensen-shannon",
    "chi-squared",
    "z-score",
    "log-likelihood",
    "ngd",
]
Context = Literal["sentence", "paragraph", "window", "document"]

_WIDEST_WINDOW = 50
_LONGEST_LIST = 1000
_HEAVIEST = 1000
_LEAST_P = 0.1  # below it the norm overflows


class AssociationSettings(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """They act in linking, so a change never causes a parse."""

    measure: Measure = "log-likelihood"
    context: Context = "paragraph"
    window: int = 5  # mentions on each side, when the context is "window"
    min_frequency: int = 1  # a concept with fewer mentions has no associations
    max_frequency: int | None = None
    top: int = 10  # associates kept for each concept
    min_count: int | None = None  # meetings that a pair needs; None suits it to the size of the collection
    threshold: float | None = None  # the least weight kept; None suits it to the measure and that size
    p: float = 2.0  # of the p-norm; inf is allowed
    document_weights: dict[str, float] = {}  # how many times a document counts, by "column=value"; matches multiply

    def __post_init__(self) -> None:
        for name, choices in (("measure", get_args(Measure)), ("context", get_args(Context))):
            _require(getattr(self, name) in choices, name, getattr(self, name), f"one of {', '.join(choices)}")
        _require(1 <= self.window <= _WIDEST_WINDOW, "window", self.window, f"from 1 to {_WIDEST_WINDOW}")
        _require(1 <= self.top <= _LONGEST_LIST, "top (--limit)", self.top, f"from 1 to {_LONGEST_LIST}")
        _require(self.min_frequency >= 0, "min_frequency", self.min_frequency, "0 or more")
        if self.max_frequency is not None:
            _require(
                self.max_frequency >= self.min_frequency, "max_frequency", self.max_frequency, "min_frequency or more"
            )
        _require((self.min_count or 0) >= 0, "min_count", self.min_count, "0 or more")
        _require(not math.isnan(self.threshold or 0), "threshold", self.threshold, "a number")
        _require(self.p >= _LEAST_P, "p", self.p, f"{_LEAST_P} or more, or inf")
        for entry, weight in self.document_weights.items():
            _require("=" in entry, "document_weights key", entry, 'of the form "column=value"')
            _require(0 <= weight <= _HEAVIEST, f"weight of {entry!r}", weight, f"from 0 to {_HEAVIEST}")


def _require(holds: bool, name: str, value: object, wanted: str) -> None:
    if not holds:
        raise UsageError(f"The associations' {name} is {value!r}. Make it {wanted}.")

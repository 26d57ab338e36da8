"""How associations are computed: the `[associations]` table of kbuild.toml."""

import math
from typing import Literal

from msgspec import Struct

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


class AssociationSettings(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    """They act in linking, so a change never causes a parse."""

    measure: Measure = "log-likelihood"
    context: Context = "paragraph"
    window: int = 10  # mentions in a row, when the context is "window"
    min_frequency: int = 1  # a concept with fewer mentions has no associations
    max_frequency: int | None = None
    top: int = 10  # associates kept for each concept
    min_count: int | None = None  # meetings that a pair needs; None suits it to the size of the collection
    threshold: float | None = None  # the least weight kept
    p: float = 2.0  # of the p-norm; inf is allowed
    document_weights: dict[str, float] = {}  # by "column=value"; a document's matches are multiplied

    def __post_init__(self) -> None:
        pass

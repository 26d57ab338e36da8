"""What to call a set of items: by the concepts that mark it, else by its words."""

import numpy as np

from kbuild.learn.items import Dense, ItemMatrix, Mentions, Numbers, best_first
from kbuild.records.topics import unrepeated

_FEWEST_PARTS, _PARTS = 2, 3
_CANDIDATES = 12
_LONGEST_NAME = 60  # characters, past which the fewest parts are enough
_PHRASE = 2.0  # what a concept of several words is worth beside a single word


def name_of(matrix: ItemMatrix, rows: Numbers, others: Numbers) -> str:
    """What sets `rows` apart from `others`. It is empty if they have no word."""
    parts = unrepeated(_concepts(matrix, rows, others))
    if len(parts) < _FEWEST_PARTS:
        parts = unrepeated([*parts, *(telling_words(matrix, rows, matrix.centroid(others)) or matrix.keywords(rows))])
    name = ", ".join(parts[:_PARTS])
    return name if len(name) <= _LONGEST_NAME else ", ".join(parts[:_FEWEST_PARTS])


def telling_words(matrix: ItemMatrix, rows: Numbers, usual: Dense) -> list[str]:
    """Those that weigh more in `rows` than in the centroid `usual`, and are common there, not just heavy in a few."""
    share = matrix.holders(rows) / max(1, len(rows))
    return unrepeated(matrix.leading((matrix.centroid(rows) - usual) * np.sqrt(share), _CANDIDATES))


def _concepts(matrix: ItemMatrix, rows: Numbers, others: Numbers) -> list[str]:
    """Mentioned by many of `rows` and few of `others`, and made of the words by which the two were told apart."""
    if not (mentions := matrix.mentions) or not len(rows):
        return []
    inside, outside = (_holders(mentions, side) for side in (rows, others))
    share, elsewhere = inside / len(rows), (outside + 0.5) / (len(others) + 1) if len(others) else 1 / len(rows)
    marking = share * np.log(np.maximum(share / elsewhere, 1)) * (inside >= min(2, len(rows)))
    fit = mentions.words @ (matrix.centroid(rows) - matrix.centroid(others)).clip(0)
    scores = marking * fit * np.where(mentions.names.str.contains(" ", literal=True), _PHRASE, 1)
    return mentions.names.gather(best_first(scores / scores.max(initial=1e-9), _CANDIDATES)).to_list()


def _holders(mentions: Mentions, rows: Numbers) -> Numbers:
    return np.bincount(mentions.held[rows].indices, minlength=len(mentions.names))

"""A statement in the making. deals.py and affiliations.py read some off the words in a row, where the parser errs."""

from typing import NamedTuple

from kbuild.extract.text.triples.ends import End

_CONFIDENCE = 0.8  # set, not fitted: the training sentences have no labels for these


class Tie(NamedTuple):
    subject: End | None
    subject_phrase: range
    predicate: str  # in the active voice
    object: End | None
    object_phrase: range
    self_contained: bool
    confidence: float
    specifies: bool = False


def tie_between(subject: End, predicate: str, object_: End) -> Tie:
    return Tie(subject, subject.tokens, predicate, object_, object_.tokens, True, _CONFIDENCE)

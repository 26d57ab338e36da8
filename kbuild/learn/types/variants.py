"""Variants of one phrase among extracted tuples: "Gates" and "Bill Gates", or "acquire" and "agree to acquire".

Phrases of the same words are one. Otherwise only a phrase and one that holds all its words are compared, like the
canopies of the Semantic Network Extractor. Each joins at most one other, so that "Chapman" does not bridge "Tracy
Chapman" and "Chapman University". Phrases of no words stand alone.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from kbuild.learn.likeness import weighted_by_rarity
from kbuild.learn.types.triples import Integers

Phrases = Sequence[tuple[str, ...]]
_LONGEST = 6  # words of a phrase whose parts are looked up
_LEAST_LIKENESS = 0.1


def name_variants(names: Phrases, contexts: csr_array, facts: Integers, is_proper: NDArray[np.bool_]) -> Integers:
    """A label for each name. It joins the longer name that has many `facts` and a like row of `contexts`.

    Proper names are often shortened. A common noun is seldom short for a longer one, so their contexts must be alike.
    """
    same, short, long = _nested(names)
    is_proper = np.bincount(same, is_proper, len(same)) > 0
    pooled = csr_array((np.ones(len(same)), (same, np.arange(len(same)))), shape=(len(same),) * 2) @ contexts
    rows = weighted_by_rarity(csr_array(pooled.sqrt()))
    likeness = (rows[short] * rows[long]).sum(axis=1)
    order = np.argsort(np.bincount(same, facts)[long] * (likeness + _LEAST_LIKENESS), kind="stable")
    order = order[((likeness >= _LEAST_LIKENESS) | (is_proper[short] & is_proper[long]))[order]]
    return _joined(same, short[order], long[order])


def predicate_variants(predicates: Phrases, facts: Integers) -> Integers:
    """A label for each predicate. It joins the shorter one with the most `facts`."""
    same, short, long = _nested(predicates)
    order = np.argsort(np.bincount(same, facts)[short], kind="stable")
    return _joined(same, long[order], short[order])


def _nested(phrases: Phrases) -> tuple[Integers, Integers, Integers]:
    """For each phrase the first with its words; then the shorter and the longer of each nested pair of those."""
    firsts: dict[tuple[str, ...], int] = {}
    same = [firsts.setdefault(phrase, number) if phrase else number for number, phrase in enumerate(phrases)]
    pairs = [
        (firsts[part], longer)
        for phrase, longer in firsts.items()
        for length in range(1, len(phrase) if len(phrase) <= _LONGEST else 0)
        for part in combinations(phrase, length)
        if part in firsts
    ]
    short, long = np.array(pairs, np.int64).reshape(-1, 2).T
    return np.array(same), short, long


def _joined(same: Integers, joiners: Integers, targets: Integers) -> Integers:
    """Of a joiner's targets the last counts."""
    ends = list((dict(enumerate(same)) | dict(zip(joiners, targets, strict=True))).values())
    links = csr_array((np.ones(len(same)), (np.arange(len(same)), ends)), shape=(len(same),) * 2)
    return np.asarray(connected_components(links, directed=False)[1], np.int64)

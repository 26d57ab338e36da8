"""What the model is given."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Factors = NDArray[np.float32]  # items by the real and imaginary part by the rank


@dataclass(frozen=True)
class Triples:
    """Entities and predicates are items with one numbering. A cell is a row of subject, predicate and object.

    Each item has a sort, which the paper calls a type, and no cluster mixes sorts. A relation of the paper is a
    combination of three sorts that has a fact, so one `Triples` holds any number of them.
    """

    facts: Integers  # distinct cells; every item is in one
    unobserved: Integers  # distinct cells that are no facts, and not known to be false either
    sorts: Integers  # by item, from 0 without gaps; entities and predicates share none
    words: csr_array  # items by the words that describe them; sorts share none
    closed: bool  # any other cell is false; else the facts are a sample of what is true

    @property
    def size(self) -> int:
        return len(self.sorts)

    def degrees(self) -> Integers:
        return np.bincount(self.facts.ravel(), minlength=self.size)

    def relations(self) -> NDArray[np.bool_]:
        """Sorts by sorts by sorts: whether the model covers such cells."""
        covered = np.zeros((self.sorts.max() + 1,) * 3, np.bool_)
        covered[tuple(self.sorts[self.facts].T)] = True
        return covered

    def is_predicate(self) -> NDArray[np.bool_]:
        return np.bincount(self.facts[:, 1], minlength=self.size) > 0


class Sample(NamedTuple):
    clusters: Integers  # by item
    priors: Floats  # a block's pseudo-counts of true and of false cells


def tally(cells: Integers, clusters: Integers, wanted: Integers) -> Integers:
    """For each of the `wanted` cells, how many of `cells` are in its block."""
    shape = (clusters.max() + 1,) * 3
    held, asked = (np.ravel_multi_index(tuple(clusters[rows].T), shape) for rows in (cells, wanted))
    held.sort()
    return np.asarray(held.searchsorted(asked, "right") - held.searchsorted(asked))


def incidence(cells: Integers, size: int) -> csr_array:
    """Items by the cells that hold them."""
    return csr_array((np.ones(cells.size), (cells.ravel(), np.arange(cells.size) // 3)), shape=(size, len(cells)))

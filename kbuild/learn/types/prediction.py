"""How likely cells are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from kbuild.learn.types.triples import Factors, Floats, Integers, tally

_ELSEWHERE, _UNSEEN = 0.02, 0.002


class Model(NamedTuple):
    """Only arrays, so that it is saved as it is."""

    ids: NDArray[np.str_]  # of all concepts and predicates
    items: Integers  # for each of `ids`; variants of a name share one
    facts: Integers
    unobserved: Integers
    sorts: Integers
    clusters: Integers  # samples by items
    priors: Floats  # by sample
    factors: Factors  # of rank 0 in an open world

    @property
    def closed(self) -> bool:
        return self.factors.size > 0

    def completions(self, cell: Integers, place: int) -> tuple[Integers, Floats]:
        """The items that can stand at `place` in `cell`, and their probabilities.

        In a closed world each is that of the triple's truth. In an open one they share the next such fact.
        """
        is_predicate = np.isin(np.arange(len(self.sorts)), self.facts[:, 1])
        candidates = np.flatnonzero(is_predicate == (place == 1))
        cells = np.tile(cell, (len(candidates), 1))
        cells[:, place] = candidates
        return candidates, self._truths(cells) if self.closed else self._shares(cells, place)

    def probabilities(self, cells: Integers) -> Floats:
        """In an open world, of each object given its subject and predicate."""
        if self.closed:
            return self._truths(cells)
        return np.array(
            [shares[items == cell[2]][0] for cell in cells for items, shares in [self.completions(cell, 2)]]
        )

    def _truths(self, cells: Integers) -> Floats:
        """The mean of the blocks' log odds and the factorisation's."""
        rates = np.zeros(len(cells))
        for clusters, (true, false) in zip(self.clusters, self.priors, strict=True):
            seen = np.bincount(clusters)[clusters[cells]].prod(axis=1) - tally(self.unobserved, clusters, cells)
            rates += (tally(self.facts, clusters, cells) + true) / (seen + true + false) / len(self.clusters)
        vectors = self.factors[:, 0] + 1j * self.factors[:, 1]
        factored = np.array([np.vdot(vectors[end], vectors[start] * vectors[link]).real for start, link, end in cells])
        log_odds = (np.log(rates / (1 - rates)) + factored) / 2
        return np.where(tally(self.facts, self.sorts, cells) > 0, 1 / (1 + np.exp(-log_odds)), 0)

    def _shares(self, cells: Integers, place: int) -> Floats:
        """The block's share of the facts, divided among its members by how often each has such facts.

        A member's facts count in full if they share another part with the cell, a little if only the place.
        """
        size, candidates = len(self.sorts), cells[:, place]
        shared = np.delete(self.facts == cells[0], place, axis=1).sum(axis=1)
        weights = np.bincount(self.facts[:, place], np.where(shared > 0, 1, _ELSEWHERE), size)[candidates] + _UNSEEN
        shares = np.zeros(len(cells))
        for clusters, (prior, _) in zip(self.clusters, self.priors, strict=True):
            own = clusters[candidates]
            beside = np.delete(clusters[self.facts] == clusters[cells[0]], place, axis=1).all(axis=1)
            blocks = np.bincount(clusters[self.facts[beside, place]], minlength=clusters.max() + 1)
            scores = (blocks[own] + prior) * weights / np.bincount(own, weights)[own]
            shares += scores / scores.sum() / len(self.clusters)
        return shares

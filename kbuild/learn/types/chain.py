"""One Markov chain over the clusters and hyperparameters."""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy.special import betaln, gammaln, xlogy

from kbuild.learn.types.seating import NONE, Seating, seat, unseat
from kbuild.learn.types.triples import Floats, Integers, Triples, incidence

MOST_CLUSTERS = 160  # of entities and predicates together
_TABULATED = 8192
_STRIDE = 0.4  # of a hyperparameter's logarithm
_ANY = np.zeros(0, np.int64)


class Chain:
    """Starts from `clusters`, which are numbered from 0 and mix no sorts."""

    def __init__(self, triples: Triples, clusters: Integers, random: np.random.Generator) -> None:
        self._random = random
        self.state = _empty_seating(triples)
        self._tabulate()
        for cluster in np.unique(clusters):
            self._put(np.flatnonzero(clusters == cluster), cluster)

    def sweep(self, *, greedy: bool = False) -> None:
        """A Gibbs step for every item."""
        items = self._random.permutation(len(self.state.clusters))
        draws = np.full(len(items), -1.0) if greedy else self._random.random(len(items))
        seat(self.state, items, _ANY, np.full(len(items), NONE), draws)

    def split_or_merge(self) -> None:
        """Dahl's sequentially allocated move, on the clusters of two random items of one sort."""
        state, random = self.state, self._random
        first = random.integers(len(state.sorts))
        second = random.choice(np.flatnonzero(state.sorts == state.sorts[first]))
        one, other = state.clusters[[first, second]]
        if first == second or (one == other and state.sizes[:-1].all()):
            return
        is_moved = (state.clusters == one) | (state.clusters == other)
        is_moved[[first, second]] = False
        items = np.r_[first, second, random.permutation(np.flatnonzero(is_moved))]
        before, threshold = state.clusters[items], -random.exponential()
        if one == other:
            pair = np.array([one, state.sizes.argmin()])
            merged = unseat(state, items)
            split, proposal = self._divide(items, pair, np.full(len(items), NONE))
            ends_merged = threshold >= split - merged - proposal
        else:
            unseat(state, items)
            self._put(items, one)
            merged = unseat(state, items)
            split, proposal = self._divide(items, before[:2], before)
            ends_merged = threshold < merged - split + proposal
        if ends_merged:
            self._put(items[state.clusters[items] != one], one)

    def merge_greedily(self) -> None:
        """Merge clusters, smallest first, while that raises the posterior, as the Semantic Network Extractor does."""
        state = self.state
        for cluster in np.argsort(state.sizes, kind="stable")[np.count_nonzero(state.sizes == 0) :]:
            items = np.flatnonzero(state.clusters == cluster)
            gains = {int(cluster): unseat(state, items)}
            for other in np.flatnonzero((state.sizes > 0) & (state.cluster_sorts == state.sorts[items[0]])).tolist():
                self._put(items, other)
                gains[other] = unseat(state, items)
            self._put(items, max(gains, key=gains.__getitem__))

    def sample_hyperparameters(self) -> None:
        """A Metropolis step for each."""
        state = self.state
        for sort in range(len(state.concentrations)):
            self._step(state.concentrations, sort, partial(self._log_partition, sort))
        log_blocks = self._log_blocks()
        for prior in range(1 + state.closed):
            self._step(state.priors, prior, log_blocks)
        log_words = self._log_words()
        for sort in np.unique(state.cluster_sorts[state.word_totals > 0]):
            self._step(state.strengths, sort, log_words)
        self._tabulate()

    def log_joint(self) -> float:
        """Of the data and the clusters, given the hyperparameters."""
        partitions = sum(map(self._log_partition, range(len(self.state.concentrations))))
        return partitions + self._log_blocks()() + self._log_words()()

    def _step(self, values: Floats, at: int, log_likelihood: Callable[[], float]) -> None:
        """The prior, 1 / (1 + x)², has its median at 1 and is vague about the order of magnitude."""

        def density() -> float:
            return float(log_likelihood() + np.log(values[at]) - 2 * np.log1p(values[at]))

        old, before = values[at], density()
        values[at] *= np.exp(_STRIDE * self._random.normal())
        if density() - before < -self._random.exponential():
            values[at] = old

    def _log_partition(self, sort: int) -> float:
        state = self.state
        sizes, alpha = state.sizes[(state.cluster_sorts == sort) & (state.sizes > 0)], state.concentrations[sort]
        return float(len(sizes) * np.log(alpha) + gammaln(sizes).sum() + gammaln(alpha) - gammaln(alpha + sizes.sum()))

    def _log_blocks(self) -> Callable[[], float]:
        """As a function of the priors, which it reads when called."""
        state, priors = self.state, self.state.priors
        live = np.flatnonzero(state.sizes)
        is_predicate = state.predicate_sorts[state.cluster_sorts[live]]
        axes = np.ix_(live[~is_predicate], live[is_predicate], live[~is_predicate])
        true = state.blocks[(*axes, 0)]
        if state.closed:
            covered = state.relations[tuple(state.cluster_sorts[axis] for axis in axes)]
            cells = state.sizes[axes[0]] * state.sizes[axes[1]] * state.sizes[axes[2]]
            false, true = (cells - state.blocks[(*axes, 1)] - true)[covered], true[covered]
            return lambda: float((betaln(true + priors[0], false + priors[1]) - betaln(*priors)).sum())
        filled, choices = true[true > 0], xlogy(state.masses, state.masses).sum()
        return lambda: float(
            (gammaln(filled + priors[0]) - gammaln(priors[0])).sum()
            + gammaln(true.size * priors[0])
            - gammaln(true.size * priors[0] + state.facts)
            - choices
        )

    def _log_words(self) -> Callable[[], float]:
        """Likewise of the strengths."""
        state = self.state
        holders = np.repeat(state.clusters, np.diff(state.word_bounds))
        clusters, words = np.divmod(np.unique(holders * len(state.word_shares) + state.words), len(state.word_shares))
        counts = state.word_counts[clusters, words]

        def log_words() -> float:
            strengths = state.strengths[state.cluster_sorts]
            expected = strengths[clusters] * state.word_shares[words]
            each = gammaln(counts + expected) - gammaln(expected)
            return float(each.sum() + (gammaln(strengths) - gammaln(strengths + state.word_totals)).sum())

        return log_words

    def _tabulate(self) -> None:
        true, false = self.state.priors
        gammaln(np.arange(self.state.log_gammas.shape[1]) + np.c_[[true, false, true + false]], self.state.log_gammas)

    def _put(self, items: Integers, cluster: int) -> float:
        wanted = np.full(len(items), cluster)
        return float(seat(self.state, items, np.array([cluster]), wanted, np.zeros(len(items)))[0])

    def _divide(self, items: Integers, pair: Integers, wanted: Integers) -> tuple[float, float]:
        """The first two items found the clusters `pair`, and the others choose between them."""
        founders = self._put(items[:1], pair[0]) + self._put(items[1:2], pair[1])
        gain, proposal = seat(self.state, items[2:], pair, wanted[2:], self._random.random(len(items) - 2))
        return founders + gain, proposal


def _empty_seating(triples: Triples) -> Seating:
    cells = np.r_[triples.facts, triples.unobserved] if triples.closed else triples.facts
    held, words, relations = incidence(cells, triples.size), triples.words, triples.relations()
    word_sorts = np.repeat(triples.sorts, np.diff(words.indptr))
    room = min(triples.size, MOST_CLUSTERS) + 1
    return Seating(
        closed=triples.closed,
        facts=len(triples.facts),
        cells=np.ascontiguousarray(cells, np.int64),
        cell_bounds=held.indptr.astype(np.int64),
        cell_numbers=held.indices.astype(np.int64),
        word_bounds=words.indptr.astype(np.int64),
        words=words.indices.astype(np.int64),
        word_shares=np.bincount(words.indices, 1 / np.bincount(word_sorts)[word_sorts], words.shape[1]).astype(float),
        sorts=triples.sorts.astype(np.int64),
        degrees=triples.degrees(),
        predicate_sorts=np.asarray(relations.any(axis=(0, 2))),
        relations=relations,
        concentrations=np.ones(len(relations)),
        strengths=np.full(len(relations), 10.0),
        priors=np.array([0.1 if triples.closed else 0.01, 0.1]),
        log_gammas=np.zeros((3, min(_TABULATED, triples.size**3) if triples.closed else 1)),
        clusters=np.full(triples.size, NONE),
        cluster_sorts=np.zeros(room, np.int64),
        sizes=np.zeros(room, np.int64),
        masses=np.zeros(room, np.int64),
        word_totals=np.zeros(room, np.int64),
        word_counts=np.zeros((room, words.shape[1]), np.int32),
        blocks=np.zeros((room, room, room, 1 + triples.closed), np.int32),
        used=np.zeros(2, np.int64),
        live=np.zeros(room, np.int64),
        weights=np.zeros(room),
    )

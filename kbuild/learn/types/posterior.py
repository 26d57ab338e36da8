"""Samples from several chains."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from kbuild.learn.types.chain import MOST_CLUSTERS, Chain
from kbuild.learn.types.triples import Integers, Sample, Triples
from kbuild.progress import Advance

_MOVES_FOR_EACH_SWEEP = 10
_KEPT_FOR_EACH_CHAIN = 5
_GREEDY_ROUNDS = 2


class Posterior(NamedTuple):
    samples: list[Sample]
    best: Integers  # the clusters of the chain that ended highest, after it climbed to a mode


def sample_posterior(triples: Triples, *, chains: int, sweeps: int, advance: Advance = lambda _: None) -> Posterior:
    """Each chain has its own seed, so the result does not depend on the threads. `advance` counts sweeps."""
    kept = set(np.linspace(sweeps - 1, sweeps // 2, _KEPT_FOR_EACH_CHAIN).astype(int))
    randoms = [np.random.default_rng(seed) for seed in range(chains)]
    running = [Chain(triples, _start(triples, random), random) for random in randoms]
    samples = []
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        # All chains in step, so that Ctrl-C waits for one sweep at most.
        for sweep in range(sweeps):
            list(pool.map(_step, running))
            advance(1)
            if sweep in kept:
                samples += [Sample(chain.state.clusters.copy(), chain.state.priors.copy()) for chain in running]
    best = max(running, key=Chain.log_joint)
    for _ in range(_GREEDY_ROUNDS):
        best.merge_greedily()
        best.sweep(greedy=True)
    return Posterior(samples, best.state.clusters)


def _step(chain: Chain) -> None:
    chain.sweep()
    for _ in range(_MOVES_FOR_EACH_SWEEP):
        chain.split_or_merge()
    chain.sample_hyperparameters()


def _start(triples: Triples, random: np.random.Generator) -> Integers:
    """Dense facts sort out a random start at once. Sparse ones would freeze it, so their clusters arise by splits."""
    if not triples.closed:
        return triples.sorts
    counts = np.ceil(np.minimum(2 * np.sqrt(np.bincount(triples.sorts)), 24))
    counts = np.ceil(counts * min(1, MOST_CLUSTERS / 2 / counts.sum())).astype(np.int64)
    drawn = counts.cumsum()[triples.sorts] - random.integers(counts[triples.sorts])
    return np.unique(drawn, return_inverse=True)[1]

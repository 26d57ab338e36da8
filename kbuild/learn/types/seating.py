"""The sampler's inner loop: items leave clusters and join them, and each step gives the change of the log joint.

An item without a cluster is left out of the model with all its cells. Gibbs steps and split-merge moves are both made
of `unseat` and `seat`.
"""

import math
from typing import NamedTuple, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

from kbuild.learn.types.triples import Floats, Integers

# Not plain integers, or numba would compile a function anew for each literal argument.
NONE, _IN, _OUT = cast(tuple[int, int, int], np.array([-1, 1, -1], np.int64))
_HOPELESS = 40.0  # e to the minus this is lost in rounding
_Function = TypeVar("_Function")


def _kernel(function: _Function) -> _Function:
    """The kernels allocate nothing, so they need not count references to the state's many arrays at each call."""
    compiled = numba.njit(cache=True, nogil=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload]
    return cast(_Function, compiled(function))


class Seating(NamedTuple):
    closed: bool
    facts: int  # the first so many cells; the others are unobserved
    cells: Integers
    cell_bounds: Integers  # by item, its part of `cell_numbers`
    cell_numbers: Integers
    word_bounds: Integers  # by item, its part of `words`
    words: Integers  # they count only in an open world
    word_shares: Floats  # among the words of its sort
    sorts: Integers
    degrees: Integers
    predicate_sorts: NDArray[np.bool_]
    relations: NDArray[np.bool_]

    concentrations: Floats  # by sort
    strengths: Floats  # by sort, a cluster's pseudo-count of words
    priors: Floats  # a block's pseudo-counts of true and of false cells
    log_gammas: Floats  # of 0, 1, 2... plus the first prior, the second, and their sum

    clusters: Integers  # by item
    cluster_sorts: Integers
    sizes: Integers  # the last cluster is only where an item stands aside while it is weighed
    masses: Integers  # by cluster, the sum of degrees
    word_totals: Integers
    word_counts: NDArray[np.int32]
    blocks: NDArray[np.int32]  # by the clusters of subject, predicate and object: facts, then unobserved cells
    used: Integers  # how many clusters hold entities, and how many predicates

    live: Integers  # scratch: clusters that may have members
    weights: Floats  # scratch: by cluster


@_kernel
def unseat(state: Seating, items: Integers) -> float:
    """Take `items` out of their clusters. Gives what they had added to the log joint."""
    lost, live = 0.0, _list_live(state)
    for item in items:
        cluster = state.live[-1] = state.clusters[item]
        _move(state, item, cluster, _OUT)
        _weigh(state, item, state.live[-1:], live, NONE)
        lost += state.weights[cluster]
    return lost


@_kernel
def seat(state: Seating, items: Integers, options: Integers, wanted: Integers, draws: Floats) -> tuple[float, float]:
    """Put each item in turn into one of `options`; if there are none, into any cluster of its sort or a new one.

    It goes where it is `wanted`; else by its conditional and its uniform draw; with a negative draw, where it fits
    best. Gives the gain of the log joint, and the log probability of those choices.
    """
    gained, chosen, weights = 0.0, 0.0, state.weights
    for at in range(len(items)):
        item = items[at]
        former = state.clusters[item]
        if former != NONE:
            _move(state, item, former, _OUT)
        live = _list_live(state)
        choices = options if len(options) else state.live[:live]
        _weigh(state, item, choices, live, NONE if len(options) else former)
        best = choices[0]
        for cluster in choices:
            if weights[cluster] > weights[best]:
                best = cluster
        total, top = 0.0, weights[best]
        for cluster in choices:
            total += math.exp(weights[cluster] - top)
        if wanted[at] != NONE:
            best = wanted[at]
        elif draws[at] >= 0:
            left = draws[at] * total
            for cluster in choices:
                left -= math.exp(weights[cluster] - top)
                if left < 0:
                    best = cluster
                    break
        _move(state, item, best, _IN)
        gained += weights[best]
        chosen += weights[best] - top - math.log(total)
    return gained, chosen


@_kernel
def _list_live(state: Seating) -> int:
    """List the clusters that have members and the first that has none. Gives their number."""
    count, spare, left = 0, True, state.used[0] + state.used[1]
    for cluster in range(len(state.sizes) - 1):
        if state.sizes[cluster] or spare:
            state.live[count] = cluster
            count += 1
            spare = spare and state.sizes[cluster] > 0
            if not spare and count > left:
                break
    return count


@_kernel
def _weigh(state: Seating, item: int, choices: Integers, live: int, likeliest: int) -> None:
    """Set the `weights` of `choices` to what the unseated `item` would add to the log joint in each.

    If the `likeliest` is given, those that have no chance beside it are given up early.
    """
    aside, floor = len(state.sizes) - 1, -math.inf
    if state.closed:
        _move(state, item, aside, _IN)
        if likeliest != NONE:
            floor = _joining(state, likeliest, live, floor) - _HOPELESS
    for cluster in choices:
        size, gain = state.sizes[cluster], -math.inf
        if not size or state.cluster_sorts[cluster] == state.sorts[item]:
            gain = math.log(size if size else state.concentrations[state.sorts[item]])
            if state.closed:
                gain += _joining(state, cluster, live, floor)
            else:
                gain -= _spread(state, cluster, size == 0)
                gain += _move(state, item, cluster, _IN) + _spread(state, cluster, size == 0)
                _move(state, item, cluster, _OUT)
        state.weights[cluster] = gain
    if state.closed:
        _move(state, item, aside, _OUT)


@_kernel
def _move(state: Seating, item: int, cluster: int, step: int) -> float:
    """Count `item` in or out. Going in, gives the log probability of its words and open-world facts."""
    clusters, cells, strength, gain = state.clusters, state.cells, state.strengths[state.sorts[item]], 0.0
    clusters[item] = cluster
    for cell in state.cell_numbers[state.cell_bounds[item] : state.cell_bounds[item + 1]]:
        subject, predicate, object_ = clusters[cells[cell, 0]], clusters[cells[cell, 1]], clusters[cells[cell, 2]]
        if min(subject, predicate, object_) != NONE:
            block = (subject, predicate, object_, int(cell >= state.facts))
            if step > 0 and not state.closed:
                gain += math.log(state.blocks[block] + state.priors[0])
            state.blocks[block] += step
    for word in state.words[state.word_bounds[item] : state.word_bounds[item + 1]]:
        if step > 0:
            expected = state.word_counts[cluster, word] + strength * state.word_shares[word]
            gain += math.log(expected / (state.word_totals[cluster] + strength))
        state.word_counts[cluster, word] += step
        state.word_totals[cluster] += step
    if state.sizes[cluster] == (step < 0):
        state.used[int(state.predicate_sorts[state.sorts[item]])] += step
    state.sizes[cluster] += step
    state.masses[cluster] += step * state.degrees[item]
    state.cluster_sorts[cluster] = state.sorts[item]
    if step < 0:
        clusters[item] = NONE
    return gain


@_kernel
def _spread(state: Seating, cluster: int, is_new: bool) -> float:
    """In an open world, the terms that depend on `cluster` apart from its blocks. Empty blocks cost only by number."""
    mass = state.masses[cluster]
    score = -mass * math.log(max(mass, 1))
    if is_new:
        prior = state.priors[0] * max(state.used[0] ** 2 * state.used[1], 1)
        score += math.lgamma(prior) - math.lgamma(prior + state.facts)
    return float(score)


@_kernel
def _joining(state: Seating, cluster: int, live: int, floor: float) -> float:
    """In a closed world, the log probability of the cells of the item that stands aside, given those of `cluster`.

    No term is positive, so the sum can stop once it is under `floor`.
    """
    sizes, sorts, aside, score = state.sizes, state.cluster_sorts, len(state.sizes) - 1, 0.0
    sort = sorts[aside]
    is_predicate = state.predicate_sorts[sort]
    for one in state.live[:live]:
        if not sizes[one] or state.predicate_sorts[sorts[one]] == is_predicate:
            continue
        for other in state.live[:live]:
            if not sizes[other] or state.predicate_sorts[sorts[other]] or other == cluster:
                continue
            if is_predicate:
                if state.relations[sorts[one], sort, sorts[other]]:
                    score += _added(state, _block(state, one, cluster, other), _block(state, one, aside, other))
                continue
            if state.relations[sort, sorts[one], sorts[other]]:
                score += _added(state, _block(state, cluster, one, other), _block(state, aside, one, other))
            if state.relations[sorts[other], sorts[one], sort]:
                score += _added(state, _block(state, other, one, cluster), _block(state, other, one, aside))
        if not is_predicate and state.relations[sort, sorts[one], sort]:
            true = seen = 0
            for subject, object_ in ((aside, aside), (aside, cluster), (cluster, aside)):
                more = _block(state, subject, one, object_)
                true, seen = true + more[0], seen + more[1]
            score += _added(state, _block(state, cluster, one, cluster), (true, seen))
        if score < floor:
            return -math.inf
    return score


@_kernel
def _block(state: Seating, subject: int, predicate: int, object_: int) -> tuple[int, int]:
    """Its true and its observed cells. False cells are never visited: they are what the others leave."""
    cells = state.sizes[subject] * state.sizes[predicate] * state.sizes[object_]
    return state.blocks[subject, predicate, object_, 0], cells - state.blocks[subject, predicate, object_, 1]


@_kernel
def _added(state: Seating, block: tuple[int, int], more: tuple[int, int]) -> float:
    table = state.log_gammas
    true, seen = block
    all_true, all_seen = true + more[0], seen + more[1]
    if all_seen >= table.shape[1]:
        a, b = state.priors[0], state.priors[1]
        return _log_beta(all_true + a, all_seen - all_true + b) - _log_beta(true + a, seen - true + b)
    after = table[0, all_true] + table[1, all_seen - all_true] - table[2, all_seen]
    return float(after - table[0, true] - table[1, seen - true] + table[2, seen])


@_kernel
def _log_beta(a: float, b: float) -> float:
    return math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)

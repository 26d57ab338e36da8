"""The groups of a network, without being told their number."""

import numpy as np
from scipy.sparse import csgraph, csr_array, diags_array, eye_array, hstack

from kbuild.errors import UsageError
from kbuild.learn.communities import communities, modularity, saving
from kbuild.learn.items import Numbers, k_means, one_thread, unit_length
from kbuild.learn.likeness import cosines, nearest, scaled_rows, unit_rows, weighted_by_rarity
from kbuild.records.louvain import Integers

_WEAK_TIE = 0.1  # the quantile of the weights that counts as one tie
_ENOUGH_SHARED = 8  # contacts that the ends of a tie have in common, on average
_NEAR_SHARE = 0.4  # of an item's first group, which it is then compared with
_NEAR_BY_ROOT = 0.8  # with words there are no first groups; this times the root of the number of items
_MOST_NEAR = 40
_TOLERANCE = 0.1  # of the best description's saving, which the groups by likeness may lose
_LEAST_MODULARITY = 0.01  # noise alone gives about this much where all deal equally with all
_MOST_CELLS = 50_000_000
_MOST_DIMENSIONS = 200
_MOST_STARTS = 10
_WORK = 5_000_000  # items times groups, over all starts of k-means


def ties_of(links: csr_array) -> csr_array:
    """Both directions as one, without loops, and damped so that neither the unit of weight nor one busy pair rules."""
    both = csr_array(links + links.T, dtype=np.float64)
    ties = csr_array(both - diags_array(both.diagonal())).maximum(0)
    ties.eliminate_zeros()
    if ties.nnz:
        ties.data = np.log2(1 + ties.data / np.quantile(ties.data, _WEAK_TIE, method="lower"))
    return ties


def groups_by_ties(ties: csr_array) -> Integers:
    """Each item's group. Where ties have contacts in common, a group is those whose contacts are alike."""
    if not ties.nnz:
        return np.arange(ties.shape[0])
    rows = _contacts(ties)
    backed = communities(ties * cosines(rows, ties))
    best = max(backed, communities(ties), key=lambda labels: saving(ties, labels))
    if cosines(ties.sign(), ties).sum() > _ENOUGH_SHARED * ties.nnz:
        alike, most = communities(_mutual(nearest(rows, _near(backed)).power(2))), saving(ties, best)
        if saving(ties, alike) >= most - _TOLERANCE * abs(most):
            best = alike
    if modularity(ties, best) < _LEAST_MODULARITY and saving(ties, best) < 0:
        return np.asarray(csgraph.connected_components(ties)[1], np.int64)
    return best


def groups_by_ties_and_words(ties: csr_array, words: csr_array) -> Integers:
    """`words` counts each item's words."""
    rows = unit_rows(csr_array(hstack([_contacts(ties), weighted_by_rarity(words.log1p())])))
    wanted = np.clip(round(_NEAR_BY_ROOT * np.sqrt(ties.shape[0])), 2, _MOST_NEAR)
    return communities(_mutual(nearest(rows, np.full(ties.shape[0], wanted))))


def groups_by_neighbourhood(ties: csr_array, depth: int, count: int | None) -> Integers:
    """The neighbourhood matrix, clustered. Without `count`, as many groups as `groups_by_ties` finds."""
    tied = np.flatnonzero(np.diff(ties.indptr))
    labels = np.arange(ties.shape[0]) + len(tied)
    if len(tied):
        among = ties[tied][:, tied]
        features = neighbourhoods(among, depth)
        labels[tied] = _clusters(features, count or int(groups_by_ties(among).max()) + 1)
    return np.unique(labels, return_inverse=True)[1]


def neighbourhoods(ties: csr_array, depth: int) -> csr_array:
    """Items by items: 1/2^d where the shortest distance d is at most `depth`."""
    steps, weights = ties.sign(), eye_array(ties.shape[0], format="csr")
    for distance in range(1, depth + 1):
        if np.minimum(weights.sign() @ np.diff(steps.indptr), ties.shape[0]).sum() > _MOST_CELLS:
            raise UsageError(f"At depth {depth} the matrix could pass {_MOST_CELLS:,} cells. Give a smaller depth.")
        weights = weights.maximum((weights @ steps).sign() * 0.5**distance)
    return weights


def _clusters(features: csr_array, count: int) -> Numbers:
    """Cosine k-means after inverse document frequency and latent semantic indexing."""
    from sklearn.utils.extmath import randomized_svd

    items = features.shape[0]
    count = min(count, items)
    with one_thread():
        left, strengths, _ = randomized_svd(weighted_by_rarity(features), min(count, _MOST_DIMENSIONS), random_state=0)
    return k_means(unit_length(left * strengths), count, int(np.clip(_WORK // (items * count), 1, _MOST_STARTS)))


def _contacts(ties: csr_array) -> csr_array:
    """Each item is its own closest contact."""
    return weighted_by_rarity(csr_array(ties + diags_array(ties.max(axis=1).toarray())))


def _near(labels: Integers) -> Integers:
    return np.asarray(np.clip(np.ceil(_NEAR_SHARE * np.bincount(labels)[labels]), 2, _MOST_NEAR), np.int64)


def _mutual(near: csr_array) -> csr_array:
    """Ties in which every item has the same say."""
    near = scaled_rows(near, near.sum(axis=1))
    return csr_array(near + near.T)

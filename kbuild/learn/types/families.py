"""Families of like clusters.

Dense facts are evidence for a cluster for every slight difference, which is right for predicting and more than a reader
wants. Clusters that stand in nearly the same relations are therefore shown as one.
"""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from kbuild.learn.types.posterior import Posterior
from kbuild.learn.types.triples import Floats, Integers, Triples

_LEAST_OVERLAP = 0.55


def families(triples: Triples, posterior: Posterior) -> Integers:
    """For each item its family. Any two clusters of a family overlap, on average over the samples."""
    best = np.unique(posterior.best, return_inverse=True)[1]
    overlaps = np.zeros((best.max() + 1,) * 2)
    for sample in posterior.samples:
        shares = csr_array((1 / np.bincount(best)[best], (best, sample.clusters))).toarray()
        overlaps += shares @ _overlaps(triples.facts, sample.clusters) @ shares.T / len(posterior.samples)
    tree = linkage(squareform((1 - overlaps).clip(0), checks=False), "complete")
    return np.asarray(fcluster(tree, 1 - _LEAST_OVERLAP, "distance")[best], np.int64)


def _overlaps(facts: Integers, clusters: Integers) -> Floats:
    """Bhattacharyya's coefficient between clusters, each seen as a distribution over the rest of its facts."""
    count, blocks = clusters.max() + 1, clusters[facts]
    rests = [(place * count + blocks[:, place - 1]) * count + blocks[:, place - 2] for place in range(3)]
    held = np.bincount(blocks.ravel())
    roots = csr_array((1 / held[blocks.T.ravel()], (blocks.T.ravel(), np.concatenate(rests)))).sqrt()
    return np.asarray((roots @ roots.T).toarray())

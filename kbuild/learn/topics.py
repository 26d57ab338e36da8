"""The topic learner: a given number of topics from any matrix of items by features."""

import warnings

import numpy as np
from scipy.sparse import csr_array

from kbuild.learn.likeness import weighted_by_rarity
from kbuild.records.louvain import Integers

_MOST_DIMENSIONS = 200
_MOST_STARTS = 10
_WORK = 5_000_000  # items times topics, over all starts


def learn_topics(features: csr_array, count: int) -> Integers:
    """Each item's topic: cosine k-means after inverse document frequency and latent semantic indexing."""
    from sklearn.cluster import KMeans
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.preprocessing import normalize
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    items = features.shape[0]
    count = min(count, items)
    starts = int(np.clip(_WORK // (items * count), 1, _MOST_STARTS))
    # One thread adds up in one order. Items that are all alike give fewer topics, which needs no warning.
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        left, strengths, _ = randomized_svd(weighted_by_rarity(features), min(count, _MOST_DIMENSIONS), random_state=0)
        labels = KMeans(count, n_init=starts, random_state=0).fit_predict(normalize(left * strengths))
    return np.unique(labels, return_inverse=True)[1]

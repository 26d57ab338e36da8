"""Classifiers of items."""

import numpy as np
from scipy.sparse import csr_array

from kbuild.learn.items import Dense, Numbers, evenly

_MOST_EXAMPLES = 600  # of each side; more would hardly change the leading weights


def separating_weights(tfidf: csr_array, rows: Numbers, others: Numbers) -> Dense:
    """Each feature's weight in a linear SVM that tells `rows` from `others`. Zeros if either is empty."""
    from sklearn.svm import LinearSVC

    if not (len(rows) and len(others) and tfidf.shape[1]):
        return np.zeros(tfidf.shape[1])
    rows, others = (evenly(side, _MOST_EXAMPLES) for side in (rows, others))
    svm = LinearSVC(C=0.1, class_weight="balanced", dual=True, tol=0.01, random_state=0)
    return np.asarray(svm.fit(tfidf[np.r_[rows, others]], np.repeat([1, 0], [len(rows), len(others)])).coef_[0])

"""Active learning of one topic, by uncertainty sampling with a linear SVM (Tong and Koller, 2000)."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.sparse import vstack
from sklearn.svm import LinearSVC

from kbuild.learn.classifiers import fitted, widened
from kbuild.learn.items import Numbers, Vectors, evenly

_BACKGROUND = 200  # unasked items, of which half together count as one no


class Belief(NamedTuple):
    members: Numbers  # the rows that are in the topic, by the answers or else by the classifier
    question: int | None  # the unasked row that is nearest to the border


def believe(vectors: Vectors, rows: Numbers, description: Vectors, answers: Mapping[int, bool | None]) -> Belief:
    """Which of `rows` are in the topic. The description counts as one yes; an answer of None only ends a question."""
    yes, no = (np.array([row for row, said in answers.items() if said is word], np.int64) for word in (True, False))
    open_rows = np.setdiff1d(rows, np.r_[yes, no])
    open_rows = open_rows[np.diff(vectors.tfidf.indptr)[open_rows] > 0]
    if not len(open_rows):
        return Belief(np.intersect1d(yes, rows), None)
    background = evenly(open_rows, _BACKGROUND)
    # The half that is more like the examples holds the rest of the topic, which must not be taught as a no.
    likeness = vectors.dense[background] @ (description.dense[0] + vectors.dense[yes].sum(axis=0))
    background = background[np.argsort(likeness.round(5), kind="stable")[: (len(background) + 1) // 2]]
    sizes = [1 + len(yes), len(no), len(background)]
    svm = fitted(
        LinearSVC(C=10, dual=True, tol=0.01, random_state=0),
        vstack([widened(description), widened(vectors.take(np.r_[yes, no, background]))], format="csr"),
        np.repeat([1, 0, 0], sizes),
        sample_weight=np.repeat([1, 1, 1 / len(background)], sizes),
    )
    sparse, dense = np.split(svm.coef_[0].astype(np.float32), [vectors.tfidf.shape[1]])
    margins = (vectors.tfidf @ sparse + vectors.dense @ dense + svm.intercept_[0])[open_rows]
    members = np.union1d(np.intersect1d(yes, rows), open_rows[margins > 0])
    is_unasked = ~np.isin(open_rows, list(answers))
    doubts = np.abs(margins[is_unasked]).round(5)
    return Belief(members, int(open_rows[is_unasked][doubts.argmin()]) if len(doubts) else None)

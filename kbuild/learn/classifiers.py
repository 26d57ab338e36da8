"""Classifiers of items, and how good they are."""

import warnings
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC
from sklearn.tree import DecisionTreeClassifier

from kbuild.learn.items import Dense, Numbers, Vectors, evenly, one_thread
from kbuild.learn.semi_supervised import by_cotraining, by_em

_FOLDS = 5
_MOST_EXAMPLES = 600  # of each side; more would hardly change the leading weights
_NEIGHBOURS = 15


class Views(NamedTuple):
    """The same items, as each method needs them."""

    words: csr_array
    widened: csr_array
    links: csr_array | None = None


class Rule(NamedTuple):
    features: list[int]  # an item has all of these, and fits no earlier rule
    label: int
    examples: int
    precision: float


def widened(vectors: Vectors) -> csr_array:
    """TF-IDF beside the dense vectors, through which a few examples speak for words that they lack."""
    return hstack([vectors.tfidf, csr_array(vectors.dense)], format="csr")


def separating_weights(tfidf: csr_array, rows: Numbers, others: Numbers) -> Dense:
    """Each feature's weight in a linear SVM that tells `rows` from `others`. Zeros if either is empty."""
    if not (len(rows) and len(others) and tfidf.shape[1]):
        return np.zeros(tfidf.shape[1])
    rows, others = (evenly(side, _MOST_EXAMPLES) for side in (rows, others))
    svm = LinearSVC(C=0.1, class_weight="balanced", dual=True, tol=0.01, random_state=0)
    return np.asarray(fitted(svm, tfidf[np.r_[rows, others]], np.repeat([1, 0], [len(rows), len(others)])).coef_[0])


def fitted(model: Any, features: csr_array, labels: Numbers, **weights: Dense) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")  # one example a topic is allowed
        return model.fit(features, labels, **weights)


def classify(method: str, views: Views, examples: Numbers, labels: Numbers, wanted: Numbers) -> Numbers:
    """The labels of the rows `wanted`. The labels of the `examples` count from 0, and leave no number out."""
    if not len(wanted):
        return wanted
    with one_thread():
        if method == "em":
            return by_em(views.words, examples, labels)[wanted]
        if method == "cotraining" and views.links is not None:
            return by_cotraining((views.words, views.links), examples, labels)[wanted]
        features = {"bayes": views.words, "tree": views.words.sign()}.get(method, views.widened)
        return np.asarray(fitted(_model(method, labels), features[examples], labels).predict(features[wanted]))


def folds(labels: Numbers) -> Iterator[Numbers]:
    """The positions that each round of cross-validation holds out. A label's only example is never among them."""
    order = np.argsort(labels, kind="stable")
    order = order[np.bincount(labels)[labels[order]] > 1]
    return (order[fold::_FOLDS] for fold in range(min(_FOLDS, len(order))))


def rules(words: csr_array, examples: Numbers, labels: Numbers) -> list[Rule]:
    """The decision tree as a list in which the first rule that fits decides, so none needs to name absent words."""
    tree = fitted(_model("tree", labels), words.sign()[examples], labels).tree_

    def walk(node: int, features: list[int]) -> Iterator[Rule]:
        if tree.children_left[node] < 0:
            shares = tree.value[node][0]
            yield Rule(features, int(shares.argmax()), int(tree.n_node_samples[node]), float(shares.max()))
        else:
            yield from walk(tree.children_right[node], [*features, int(tree.feature[node])])
            yield from walk(tree.children_left[node], features)

    return list(walk(0, []))


def _model(method: str, labels: Numbers) -> Any:
    sizes = np.bincount(labels)
    match method:
        case "neighbours":
            count = int(np.clip(np.median(sizes), 1, _NEIGHBOURS))
            return KNeighborsClassifier(count, weights="distance", metric="cosine")
        case "bayes":
            return MultinomialNB(alpha=0.05)
        case "perceptron":
            return Perceptron(random_state=0)
        case "logistic":
            return LogisticRegression(C=20, tol=1e-3, class_weight="balanced")
        case "tree":
            return DecisionTreeClassifier(max_leaf_nodes=min(20 + 6 * len(sizes), 400), random_state=0)
        case _:
            return LinearSVC(C=0.5, class_weight="balanced", dual=True, tol=0.01, random_state=0)

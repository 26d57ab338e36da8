"""A classifier with one hidden layer, kept as plain numbers and applied with numpy alone."""

import warnings

import numpy as np

from kbuild.learn.regression import logistic, regression
from kbuild.learn.summaries.words import Floats
from kbuild.records.summaries import Network

_PENALTY = 100.0  # how firmly the output weights are held to those that training starts from
_BATCH = 500
_BLOCK_ROWS = 10_000
_EPOCHS = 10
_DIGITS = 4


def chances(network: Network, rows: Floats) -> Floats:
    """One column an output."""
    blocks = np.array_split(rows, 1 + len(rows) // _BLOCK_ROWS)  # so that a book does not fill the memory
    return np.vstack([logistic(_design(network.hidden, block) @ np.array(network.outputs).T) for block in blocks])


def fit(rows: Floats, labels: Floats, units: int, start: Network | None) -> Network:
    """`labels` has a column for each output. With `start`, its hidden layer stays and its outputs are adjusted."""
    hidden = start.hidden if start else _hidden_layer(rows, labels, units)
    design = _design(hidden, rows)
    centres = np.array(start.outputs) if start else np.zeros((labels.shape[1], design.shape[1]))
    outputs = [regression(design, *pair, _PENALTY) for pair in zip(labels.T, centres, strict=True)]
    return Network(hidden, np.round(outputs, _DIGITS).tolist())


def _design(hidden: list[list[float]], rows: Floats) -> Floats:
    """The outputs see the features themselves as well as the hidden units."""
    inputs = np.column_stack([rows, np.ones(len(rows))])
    return np.column_stack([inputs, np.maximum(inputs @ np.array(hidden).T, 0)])


def _hidden_layer(rows: Floats, labels: Floats, units: int) -> list[list[float]]:
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPRegressor
    from sklearn.preprocessing import StandardScaler

    scaler = StandardScaler().fit(rows)
    learner = MLPRegressor(
        hidden_layer_sizes=(units,),
        alpha=0.5,
        batch_size=min(_BATCH, len(rows)),
        max_iter=_EPOCHS,
        learning_rate_init=0.002,
        random_state=0,
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # stopping early is meant
        learner.fit(scaler.transform(rows), (0.4 * StandardScaler().fit_transform(labels)).squeeze())
    weights = learner.coefs_[0].T / scaler.scale_
    layer: list[list[float]] = np.c_[weights, learner.intercepts_[0] - weights @ scaler.mean_].round(_DIGITS).tolist()
    return layer

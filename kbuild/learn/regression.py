"""Logistic regression with soft labels and a prior, neither of which scikit-learn's takes."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
_NEWTON_STEPS = 25


def logistic(margins: Floats) -> Floats:
    """scipy's `expit` would cost a summary more to import than to make."""
    return np.asarray(0.5 + 0.5 * np.tanh(margins / 2))


def regression(design: Floats, labels: Floats, prior: Floats, pull: float) -> Floats:
    """The weights, drawn towards `prior` with the strength `pull`."""
    from scipy.optimize import minimize

    def loss(weights: Floats) -> tuple[float, Floats]:
        margins, moved = design @ weights, weights - prior
        value = np.logaddexp(0, margins).sum() - labels @ margins + pull * moved @ moved / 2
        return value, design.T @ (logistic(margins) - labels) + pull * moved

    def curvature(weights: Floats) -> Floats:
        fitted = logistic(design @ weights)
        return np.asarray((design.T * (fitted * (1 - fitted))) @ design + pull * np.eye(len(weights)))

    best = minimize(loss, prior, jac=True, hess=curvature, method="trust-exact", options={"maxiter": _NEWTON_STEPS})
    return np.asarray(best.x)

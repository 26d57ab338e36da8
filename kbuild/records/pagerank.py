"""PageRank on a list of edges."""

import numpy as np
from numpy.typing import NDArray

_DAMPING = 0.85
_STEPS = 40


def pagerank_of(
    start: NDArray[np.int64], end: NDArray[np.int64], strength: NDArray[np.float64], size: int
) -> NDArray[np.float64]:
    share = _DAMPING * strength / np.bincount(start, strength, size)[start]
    pagerank = np.ones(size)
    for _ in range(_STEPS):
        pagerank = 1 - _DAMPING + np.bincount(end, pagerank[start] * share, size).astype(np.float64)
    return pagerank

"""What a map shows besides its points: where they are dense, and what each region is about."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.spatial.distance import cdist

from kbuild.learn.items import Dense, ItemMatrix, Numbers, evenly, k_means
from kbuild.learn.naming import telling_words
from kbuild.records.retrieval import Point

_REGIONS = (30, 100, 320)  # at most, from the coarsest level to the finest
_SMALLEST = 4  # items in a region, on average
_KEYWORDS = 3
_SPARSE, _LIFT = 300, 0.04  # among so few points, a label stands this far above its own, to hide none
_CELLS = 220
_MARGIN = 0.2  # around the unit square, for the contours to close
_ENCLOSED = (0.995, 0.93, 0.78, 0.58, 0.38, 0.2, 0.07)  # the share of the density inside each contour


class Region(NamedTuple):
    level: int
    x: float
    y: float
    size: int
    keywords: list[str]


def counted_keywords(matrix: ItemMatrix, rows: Numbers, count: int) -> list[tuple[str, int]]:
    """The keywords of the items, each with the number that have it."""
    words = matrix.keywords(rows, count)
    columns = [matrix.features["name"].index_of(word) for word in words]
    return list(zip(words, (matrix.tfidf[rows][:, columns] > 0).sum(axis=0).tolist(), strict=True)) if words else []


def regions_of(matrix: ItemMatrix, rows: Numbers, places: Dense) -> list[Region]:
    """Level by level, the larger first. `places` belong to `rows`."""
    most = -(-len(np.unique(places, axis=0)) // _SMALLEST)
    everywhere, regions = matrix.centroid(rows), []
    for level, count in enumerate(sorted({min(count, most) for count in _REGIONS} - {0})):
        labels = k_means(places, count, starts=1, steps=30)
        heads: set[str] = set()
        for label in np.argsort(-np.bincount(labels), kind="stable")[: len(np.unique(labels))]:
            members = np.flatnonzero(labels == label)
            core = members[_core(places[members])]
            words = telling_words(matrix, rows[core], everywhere * (count > 1))[: 2 * _KEYWORDS]
            words = sorted(words, key=lambda word: (len(word) < 3 and word.islower(), word in heads))[:_KEYWORDS]
            if words:
                heads.add(words[0])
                x, y = np.median(places[core], axis=0).round(5).tolist()
                if len(rows) <= _SPARSE:
                    y = round(float(places[core, 1].max()) + _LIFT, 5)
                regions.append(Region(level, x, y, len(members), words))
    return regions


def _core(places: Dense) -> Numbers:
    """The half that lies closest together. A region can span several islands, and a label must fit where it stands."""
    apart = cdist(places[evenly(np.arange(len(places)), 100)], places)
    nearest = apart[np.median(apart, axis=1).argmin()]
    return np.argsort(nearest, kind="stable")[: max(_SMALLEST, (len(places) + 1) // 2)]


def density_of(places: Dense) -> list[list[list[Point]]]:
    """Contours from the lowest up, each as closed rings."""
    from contourpy import contour_generator

    if not len(places):
        return []
    edges = np.linspace(-_MARGIN, 1 + _MARGIN, _CELLS + 1)
    width = min(0.045, 0.125 * len(places) ** -0.25)
    counts = np.histogram2d(places[:, 1], places[:, 0], (edges, edges))[0]
    density = gaussian_filter(counts, width / (edges[1] - edges[0]), mode="constant")
    falling = np.sort(density.ravel())[::-1]
    heights = falling[np.searchsorted(falling.cumsum(), np.array(_ENCLOSED) * falling.sum())]
    middles = (edges[1:] + edges[:-1]) / 2
    lines = contour_generator(middles, middles, density, line_type="Separate")
    return [
        [[(x, y) for x, y in np.asarray(ring).round(4).tolist()] for ring in lines.lines(height)] for height in heights
    ]

"""Places on a map for rows of unit length, such that like rows lie close."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.spatial import KDTree

from kbuild.learn.items import unit_length
from kbuild.learn.tsne import Floats, embed

Indices = NDArray[np.intp]

_PERPLEXITY = 20
_NEIGHBOURS = 60
_CANDIDATES = 8_000  # up to this many rows, the neighbours are exact
_BLOCK = 256
_ROOM = 0.22  # between two points, where 1 would fill the map
_PARTINGS = 20
_VOTERS = 10  # the placed rows that decide where a new one goes
_NUDGE = 0.004  # of the map's side


def lay_out(vectors: Floats, advance: Callable[[float], None] = lambda steps: None) -> Floats:
    """Places in the unit square. `advance` is told of each of `tsne.STEPS`."""
    size = len(vectors)
    if size < 2:
        return np.full((size, 2), 0.5, np.float32)
    components = _components(vectors)
    points = embed(_affinities(components), _first_places(components), advance)
    return _in_square(_parted(_in_square(points)))


def place_among(vectors: Floats, placed: Floats, places: Floats) -> Floats:
    """Places for new rows on the map of the rows `placed`, which do not move.

    A row goes beside the most central of its neighbours: their mean could lie in the gap between two regions.
    """
    found = []
    for block in np.split(vectors, range(_BLOCK, len(vectors), _BLOCK)):
        ends, likeness = _nearest(block, placed, min(_VOTERS, len(placed)))
        votes, around = np.exp(10 * likeness), places[ends]
        apart = np.linalg.norm(around[:, :, None] - around[:, None, :], axis=3)
        chosen = (apart * votes[:, None, :]).sum(axis=2).argmin(axis=1)
        # Any number that the row decides will do, so that new rows do not hide each other.
        angle = 1000 * np.abs(block).sum(axis=1)
        found.append(around[np.arange(len(block)), chosen] + _NUDGE * np.stack([np.cos(angle), np.sin(angle)], axis=1))
    return np.asarray(np.concatenate(found).clip(0, 1))


def _in_square(points: Floats) -> Floats:
    low, high = points.min(axis=0), points.max(axis=0)
    return np.asarray(0.5 + (points - (low + high) / 2) / max(float((high - low).max()), 1e-9)).clip(0, 1)


def _parted(places: Floats) -> Floats:
    """t-SNE heaps very like rows on one spot, where they would hide each other."""
    room = _ROOM / np.sqrt(len(places))
    places = places + np.random.default_rng(0).normal(scale=room / 100, size=places.shape).astype(np.float32)
    for _ in range(_PARTINGS):
        apart, ends = KDTree(places).query(places, min(6, len(places)))
        push = (room - apart).clip(0) / apart.clip(1e-9)
        places += 0.5 * np.einsum("ij,ijk->ik", push, places[:, None] - places[ends])
    return places


def _nearest(rows: Floats, among: Floats, count: int) -> tuple[Indices, Floats]:
    likeness = rows @ among.T
    ends = np.argpartition(likeness, -count, axis=1)[:, -count:]
    return ends, np.take_along_axis(likeness, ends, axis=1)


def _neighbours(vectors: Floats, count: int) -> tuple[Indices, Floats]:
    """In a large collection, a block of like rows looks only among the rows that are nearest to its mean."""
    size = len(vectors)
    ends, likeness = np.empty((size, count), np.intp), np.empty((size, count), np.float32)
    for block in _blocks(vectors, np.arange(size)):
        among = np.arange(size)
        if size > _CANDIDATES:
            closeness = vectors @ vectors[block].mean(axis=0)
            closeness[block] = np.inf
            among = np.argpartition(closeness, -_CANDIDATES)[-_CANDIDATES:]
        found, likeness[block] = _nearest(vectors[block], vectors[among], count)
        ends[block] = among[found]
    return ends, likeness


def _blocks(vectors: Floats, rows: Indices) -> list[Indices]:
    """Split `rows` in two along their main direction, until the parts are small."""
    if len(rows) <= _BLOCK:
        return [rows]
    centred = vectors[rows] - vectors[rows].mean(axis=0)
    along = centred @ centred[np.linalg.norm(centred, axis=1).argmax()]
    for _ in range(5):
        along = centred @ (np.sign(along) @ centred)
    order = rows[np.argsort(along, kind="stable")]
    cut = int(np.clip((along < 0).sum(), len(rows) // 8, len(rows) - len(rows) // 8))
    return _blocks(vectors, order[:cut]) + _blocks(vectors, order[cut:])


def _affinities(vectors: Floats) -> csr_array:
    size = len(vectors)
    ends, likeness = _neighbours(vectors, min(_NEIGHBOURS + 1, size))
    is_other = ends != np.arange(size)[:, None]
    gaps = np.where(is_other, np.where(is_other, likeness, -1).max(axis=1, keepdims=True) - likeness, 0)
    entropy = np.log(min(_PERPLEXITY, max(1.5, size / 6)))
    sharpness = np.full((size, 1), 16, np.float32)
    for halving in range(10):
        shares = np.exp(-sharpness * gaps) * is_other
        total = shares.sum(axis=1, keepdims=True)
        shares /= total
        is_wide = np.log(total) + sharpness * (shares * gaps).sum(axis=1, keepdims=True) > entropy
        sharpness *= np.exp(np.where(is_wide, 2, -2) / 2**halving)
    directed = csr_array((shares.ravel(), ends.ravel(), np.arange(size + 1) * ends.shape[1]), shape=(size, size))
    return csr_array(directed + directed.T) / (2 * size)


def _components(vectors: Floats) -> Floats:
    """Principal components, the strongest first, each weighted by its spread so that broad themes decide the map."""
    centred = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh((centred.T @ centred).astype(np.float64))
    weighted = axes * np.sign(axes.sum(axis=0)) * np.sqrt(variances.clip(0))
    return unit_length(centred @ weighted[:, ::-1]).astype(np.float32)


def _first_places(components: Floats) -> Floats:
    """Close together. A little noise parts rows that are the same."""
    noise = np.random.default_rng(0).normal(scale=0.001, size=(len(components), 2))
    return np.asarray(0.03 * (components[:, :2] + noise), np.float32)

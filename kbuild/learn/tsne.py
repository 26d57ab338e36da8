"""t-SNE (van der Maaten and Hinton, 2008) in time linear in the points: the repulsion is a convolution on a grid."""

from collections.abc import Callable
from functools import lru_cache

import numba
import numpy as np
from numpy.typing import NDArray
from scipy import fft
from scipy.sparse import csr_array

Floats = NDArray[np.float32]

# How much the attraction is exaggerated, and for how many steps. The first phase sorts out the large shapes.
_PHASES = ((12.0, 100), (4.0, 50), (1.0, 250))
STEPS = sum(steps for _, steps in _PHASES)
_MOMENTUM = 0.8
_LONGEST_STEP = 3.0
_WIDEST_CELL = 0.5  # the force changes over distances of about 1
_FEWEST_CELLS, _MOST_CELLS = 32, 512  # along one side


def embed(affinities: csr_array, start: Floats, advance: Callable[[float], None]) -> Floats:
    """Move the points from `start` until their neighbours fit the symmetric `affinities`, which sum to 1."""
    points = start.astype(np.float32)
    bounds, ends = affinities.indptr.astype(np.uint32), affinities.indices.astype(np.uint32)
    for exaggeration, steps in _PHASES:
        weights = (affinities.data * exaggeration).astype(np.float32)
        speed, gains = np.zeros_like(points), np.ones_like(points)
        for _ in range(steps):
            gradient = _attraction(points, bounds, ends, weights) - _repulsion(points)
            gains = np.where(gradient * speed < 0, gains + 0.2, gains * 0.8 + 0.01)
            speed = _MOMENTUM * speed - len(points) / exaggeration * gains * gradient
            points += speed.clip(-_LONGEST_STEP, _LONGEST_STEP, out=speed)
            advance(1)
    return points


def _repulsion(points: Floats) -> Floats:
    low = np.array([points[:, 0].min(), points[:, 1].min()])
    shifted = points - low
    span = max(float(shifted.max()), 1e-6)
    # Sizes change in jumps, so that one set of kernels serves many steps.
    cell = 2 ** (np.ceil(4 * np.log2(max(min(_WIDEST_CELL, span / _FEWEST_CELLS), span / _MOST_CELLS))) / 4)
    side = fft.next_fast_len(16 * (int(span / cell) // 16 + 2), real=True)
    places = shifted / np.float32(cell)
    density, own = _spread(places, side, cell)
    spectrum = fft.rfft2(density, (2 * side, 2 * side))
    fields = fft.irfft(fft.ifft(_kernels(side, cell) * spectrum, axis=1, overwrite_x=True)[:, :side])[:, :, :side]
    total = float((fields[2] * density).sum(dtype=np.float64)) - own
    return _gather(places, np.ascontiguousarray(fields[:2])) / np.float32(max(total, 1e-3))


@lru_cache(maxsize=2)
def _kernels(side: int, cell: float) -> NDArray[np.complex64]:
    """The spectra of one point's push along each axis, and of its likeness to what lies around it."""
    offsets = (fft.fftfreq(2 * side) * 2 * side * cell).astype(np.float32)
    x, y = offsets[:, None], offsets[None, :]
    likeness = 1 / (1 + x * x + y * y)
    return np.asarray(fft.rfft2(np.stack([x * likeness**2, y * likeness**2, likeness])))


@numba.njit(cache=True, fastmath=True)
def _attraction(points: Floats, bounds: NDArray[np.uint32], ends: NDArray[np.uint32], weights: Floats) -> Floats:
    pull = np.empty_like(points)
    for row in range(len(points)):
        along_x = along_y = np.float32(0)
        for entry in range(bounds[row], bounds[row + 1]):
            x, y = points[row, 0] - points[ends[entry], 0], points[row, 1] - points[ends[entry], 1]
            force = weights[entry] / (np.float32(1) + x * x + y * y)
            along_x += force * x
            along_y += force * y
        pull[row, 0], pull[row, 1] = along_x, along_y
    return pull


@numba.njit(cache=True)
def _spread(places: Floats, side: int, cell: float) -> tuple[Floats, float]:
    """Share each point among its cell's corners. Also gives the likeness to themselves that this adds."""
    density, own = np.zeros((side, side), np.float32), 0.0
    for row in range(len(places)):
        i, j = int(places[row, 0]), int(places[row, 1])
        u, v = places[row, 0] - i, places[row, 1] - j
        density[i, j] += (1 - u) * (1 - v)
        density[i, j + 1] += (1 - u) * v
        density[i + 1, j] += u * (1 - v)
        density[i + 1, j + 1] += u * v
        a, b = 2 * u * (1 - u), 2 * v * (1 - v)
        own += (1 - a) * (1 - b) + (a + b - 2 * a * b) / (1 + cell**2) + a * b / (1 + 2 * cell**2)
    return density, own


@numba.njit(cache=True)
def _gather(places: Floats, fields: Floats) -> Floats:
    push = np.empty_like(places)
    for row in range(len(places)):
        i, j = int(places[row, 0]), int(places[row, 1])
        u, v = places[row, 0] - i, places[row, 1] - j
        for axis in range(2):
            near = (1 - v) * fields[axis, i, j] + v * fields[axis, i, j + 1]
            far = (1 - v) * fields[axis, i + 1, j] + v * fields[axis, i + 1, j + 1]
            push[row, axis] = (1 - u) * near + u * far
    return push

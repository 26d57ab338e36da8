"""The fused kernel: for each row it counts, scores and keeps the best, so the square matrix never exists."""

import inspect
import threading
import zlib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numba
import numpy as np
from numba.extending import register_jitable

from kbuild.link.associations import measures
from kbuild.link.associations.contexts import Floats, Integers
from kbuild.link.associations.limits import Limits
from kbuild.records.associations import AssociationSettings, Measure

_BLOCK = 256  # rows that a thread takes at a time
_LANES = 32  # for every seven places in a list
_HALVINGS = 8

for _, _function in inspect.getmembers(measures, inspect.isfunction):
    register_jitable(error_model="numpy")(_function)


class Sparse(NamedTuple):
    """A matrix in compressed rows."""

    bounds: Integers
    columns: Integers
    values: Floats


class Neighbours(NamedTuple):
    """One row a term, best first. The places after the end of a short list hold zeros."""

    end: Integers
    score: Floats
    joint: Floats


def best_neighbours(
    terms: Sparse, contexts: Sparse, frequency: Floats, limits: Limits, settings: AssociationSettings
) -> Neighbours:
    """The best entries off the diagonal in each row of `terms @ contexts`. Ties go to the lower column.

    Values must be positive, and `frequency` is the product's diagonal.
    It runs on all cores, or on NUMBA_NUM_THREADS.
    """
    size, top, kernel = len(frequency), settings.top, _kernel(settings.measure)
    # Whole numbers up to 2^24 add up exactly in single precision, which halves what the inner loop holds in cache.
    is_whole = all(np.array_equal(matrix.values, np.rint(matrix.values)) for matrix in (terms, contexts))
    real, bits = (np.float32, np.int32) if is_whole and frequency.max(initial=0) < 2**24 else (np.float64, np.int64)
    diagonal = frequency.astype(real)
    matrices = [
        # Unsigned indices spare the check for negative ones in the inner loop.
        np.ascontiguousarray(array, kind)
        for matrix in (terms, contexts)
        for array, kind in zip(matrix, (np.uint64, np.uint32, real), strict=True)
    ]

    best = Neighbours(np.zeros((size, top), np.int32), np.zeros((size, top)), np.zeros((size, top)))
    lanes = _LANES * (top // 7 + 1)
    local = threading.local()

    def run(first: int) -> None:
        if not hasattr(local, "scratch"):
            sums, others = np.zeros(size, real), np.empty((3, size))
            local.scratch = np.empty(size + 1, np.uint32), sums, sums.view(bits), *others, np.empty(lanes)
        kernel(first, min(first + _BLOCK, size), *matrices, diagonal, *limits, float(settings.p), *local.scratch, *best)

    with ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool:  # type: ignore[attr-defined]
        list(pool.map(run, range(0, size, _BLOCK)))
    return best


@register_jitable
def _opening_bar(scores: Floats, count: np.uint64, top: int, lanes: Floats, bar: float) -> float:
    """A score that `top` of the first `count` reach, found by vector instructions, so that few need sorting."""
    width = np.uint64(len(lanes))
    if count < width:
        return bar
    for lane in range(width):
        lanes[lane] = scores[lane]
    for block in range(count // width):
        for lane in range(width):
            score = scores[np.uint64(block) * width + lane]
            lanes[lane] = score if score > lanes[lane] else lanes[lane]
    low = high = lanes[0]
    for lane in range(width):
        low = lanes[lane] if lanes[lane] < low else low
        high = lanes[lane] if lanes[lane] > high else high
    for _ in range(_HALVINGS):
        middle, reached = (low + high) / 2, 0
        for lane in range(width):
            reached += lanes[lane] >= middle
        low, high = (middle, high) if reached >= top else (low, middle)
    return low if low > bar else bar


@cache
def _kernel(measure: Measure) -> Callable[..., object]:
    """One kernel a measure: only the one in use is compiled, and its formula is vectorised."""
    formula = measures.FORMULAS[measure]
    # numba keys its disk cache by this file and the closure, so it would miss a change to the formulas.
    version = zlib.crc32(Path(measures.__file__).read_bytes())

    def kernel(
        first: int,
        last: int,
        term_bounds: Integers,
        term_contexts: Integers,
        term_values: Floats,
        context_bounds: Integers,
        context_terms: Integers,
        context_values: Floats,
        frequency: Floats,
        total: float,
        least_count: float,
        least_score: float,
        p: float,
        met: Integers,
        sums: Floats,
        sum_bits: Integers,  # the same memory, as integers are tested for zero sooner
        joints: Floats,
        seconds: Floats,
        scores: Floats,
        lanes: Floats,
        best_terms: Integers,
        best_scores: Floats,
        best_joints: Floats,
    ) -> int:
        top = best_terms.shape[1]
        for term in range(first, last):
            sums[term] = 1.0  # so that the term never meets itself
            met_count = np.uint64(0)
            for held in range(term_bounds[term], term_bounds[term + 1]):
                context, value = term_contexts[held], term_values[held]
                for entry in range(context_bounds[context], context_bounds[context + 1]):
                    other = context_terms[entry]
                    # Always written and seldom kept: a branch here could not be predicted.
                    met[met_count] = other
                    met_count += np.uint64(sum_bits[other] == 0)
                    sums[other] += value * context_values[entry]
            sums[term] = 0.0

            for index in range(met_count):
                other = met[index]
                joints[index], seconds[index], sums[other] = sums[other], frequency[other], 0.0
            candidates = met_count
            if least_count > 0:
                candidates = np.uint64(0)
                for index in range(met_count):
                    met[candidates], joints[candidates], seconds[candidates] = met[index], joints[index], seconds[index]
                    candidates += np.uint64(joints[index] >= least_count)

            own = np.float64(frequency[term])
            for index in range(candidates):
                scores[index] = formula(joints[index], own, seconds[index], total, p)

            filled, bar = 0, _opening_bar(scores, candidates, top, lanes, least_score)
            for index in range(candidates):
                score = scores[index]
                if not score >= bar:
                    continue
                other = met[index]
                if filled == top and score == bar and other > best_terms[term, top - 1]:
                    continue
                filled += filled < top
                place = filled - 1
                while place > 0 and (
                    best_scores[term, place - 1] < score
                    or (best_scores[term, place - 1] == score and best_terms[term, place - 1] > other)
                ):
                    best_terms[term, place] = best_terms[term, place - 1]
                    best_scores[term, place] = best_scores[term, place - 1]
                    best_joints[term, place] = best_joints[term, place - 1]
                    place -= 1
                best_terms[term, place], best_scores[term, place], best_joints[term, place] = (
                    other,
                    score,
                    joints[index],
                )
                if filled == top:
                    bar = best_scores[term, top - 1]
        return version

    # numba names machine code after the function, and two cached kernels of one name can be mistaken for each other.
    kernel.__qualname__ = f"kernel_{formula.__name__}"
    return numba.njit(cache=True, nogil=True, error_model="numpy")(kernel)

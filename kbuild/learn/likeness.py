"""How alike the rows of a sparse matrix are, without ever holding all pairs."""

import numba
import numpy as np
from scipy.sparse import csr_array, diags_array

from kbuild.records.louvain import Floats, Integers

# A feature of more items than this says little of any two, and would cost the square of their number.
_LONGEST_COLUMN = 1_000


def scaled_rows(matrix: csr_array, totals: Floats) -> csr_array:
    return csr_array(diags_array(1 / np.where(totals > 0, totals, 1)) @ matrix)


def unit_rows(matrix: csr_array) -> csr_array:
    return scaled_rows(matrix, np.sqrt(matrix.power(2).sum(axis=1)))


def weighted_by_rarity(features: csr_array) -> csr_array:
    """Rows of length 1, in which a feature that few items have counts more."""
    holders = np.bincount(features.indices, minlength=features.shape[1])
    return unit_rows(csr_array(features * np.log1p(features.shape[0] / np.maximum(holders, 1))))


def cosines(rows: csr_array, pairs: csr_array) -> csr_array:
    """The products of the two `rows` that each stored cell of the symmetric matrix `pairs` stands for."""
    products = np.zeros(pairs.nnz)
    _products(*_parts(rows), *_parts(pairs)[:2], np.zeros(rows.shape[1]), products)
    found = csr_array((products, pairs.indices, pairs.indptr), shape=pairs.shape)
    return found.maximum(found.T)


def nearest(rows: csr_array, wanted: Integers) -> csr_array:
    """Items by items: the products of each row with the `wanted` number of other rows that are most like it."""
    holders = np.bincount(rows.indices, minlength=rows.shape[1])
    columns = csr_array((rows @ diags_array((holders <= _LONGEST_COLUMN).astype(np.float64))).T)
    bounds, size = np.r_[0, np.cumsum(wanted)], rows.shape[0]
    others, products = np.zeros(bounds[-1], np.int64), np.zeros(bounds[-1])
    _best(*_parts(rows), *_parts(columns), bounds, others, products, np.zeros(size), np.zeros(size, np.int64))
    found = csr_array((products, others, bounds), shape=(size, size))
    found.eliminate_zeros()
    return found


def _parts(matrix: csr_array) -> tuple[Integers, Integers, Floats]:
    return np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int64), matrix.data


@numba.njit(cache=True)
def _products(
    bounds: Integers,
    features: Integers,
    values: Floats,
    pair_bounds: Integers,
    others: Integers,
    spread: Floats,
    found: Floats,
) -> None:
    for row in range(len(bounds) - 1):
        for cell in range(bounds[row], bounds[row + 1]):
            spread[features[cell]] = values[cell]
        for pair in range(pair_bounds[row], pair_bounds[row + 1]):
            other, total = others[pair], 0.0
            # Only the shorter row of a pair is walked, or each spoke would walk its hub.
            if bounds[other + 1] - bounds[other] <= bounds[row + 1] - bounds[row]:
                for cell in range(bounds[other], bounds[other + 1]):
                    total += spread[features[cell]] * values[cell]
            found[pair] = total
        for cell in range(bounds[row], bounds[row + 1]):
            spread[features[cell]] = 0.0


@numba.njit(cache=True)
def _best(
    bounds: Integers,
    features: Integers,
    values: Floats,
    column_bounds: Integers,
    holders: Integers,
    held: Floats,
    places: Integers,
    others: Integers,
    products: Floats,
    sums: Floats,
    met: Integers,
) -> None:
    """Fill each row's `places` of `others` and `products`, best first. `sums` and `met` are scratch."""
    for row in range(len(bounds) - 1):
        count, first, last = 0, places[row], places[row + 1] - 1
        for cell in range(bounds[row], bounds[row + 1]):
            for entry in range(column_bounds[features[cell]], column_bounds[features[cell] + 1]):
                other, product = holders[entry], values[cell] * held[entry]
                if sums[other] == 0.0 and product > 0.0:
                    met[count] = other
                    count += 1
                sums[other] += product
        for other in met[:count]:
            if other != row and last >= first and sums[other] > products[last]:
                place = last
                while place > first and products[place - 1] < sums[other]:
                    others[place], products[place] = others[place - 1], products[place - 1]
                    place -= 1
                others[place], products[place] = other, sums[other]
            sums[other] = 0.0

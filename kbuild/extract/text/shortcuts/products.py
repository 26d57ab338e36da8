"""A matrix product for weights that never change. They are laid out once, where BLAS does so in every call.

Each row is summed by itself and in one order, so its result does not depend on the rows around it.
"""

# mypy: disable-error-code="no-untyped-call"
from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, codegen
from numba.extending import intrinsic
from numpy.typing import NDArray

Floats = NDArray[np.float32]

_LANES = 16 if "+avx512f" in codegen.get_host_cpu_features() else 8
_TILE_ROWS, _TILE_VECTORS = 4, 3  # the sums of a tile fill twelve vector registers
_TILE_COLUMNS = _TILE_VECTORS * _LANES
_BLOCK_ROWS = 64  # whose products stay in the processor's cache until they are used


def panels_of(weights: Floats) -> Floats:
    """Weights of the shape (inputs, outputs) as (panels, inputs, columns of a tile), filled up with zeros."""
    filled = np.pad(weights, ((0, 0), (0, -weights.shape[1] % _TILE_COLUMNS)))
    return np.ascontiguousarray(filled.reshape(len(weights), -1, _TILE_COLUMNS).swapaxes(0, 1))


@intrinsic
def _tile(typing: Any, rows: Any, weights: Any, depth: Any, sums: Any) -> Any:
    """sums[r][:] = rows[r][:depth] @ weights, by addresses. Loops in Python would keep the sums in memory."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        rows, weights, depth, sums = arguments
        number, index = ir.FloatType(), ir.IntType(32)
        vector = ir.VectorType(number, _LANES)
        multiply_add = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector] * 3), f"llvm.fmuladd.v{_LANES}f32"
        )

        def at(address: Any, kind: Any, *places: Any) -> Any:
            return cgutils.gep(builder, builder.inttoptr(address, kind.as_pointer()), *places)

        parts = range(_TILE_VECTORS)
        totals = [[cgutils.alloca_once_value(builder, vector(None)) for _ in parts] for _ in range(_TILE_ROWS)]
        with cgutils.for_range(builder, depth) as loop:
            line = ir.ArrayType(vector, _TILE_VECTORS)
            factors = [builder.load(at(weights, line, loop.index, part), align=4) for part in parts]
            for row, row_totals in zip(cgutils.unpack_tuple(builder, rows), totals, strict=True):
                one = builder.insert_element(vector(None), builder.load(at(row, number, loop.index)), index(0))
                spread = builder.shuffle_vector(one, one, ir.VectorType(index, _LANES)(None))
                for factor, total in zip(factors, row_totals, strict=True):
                    builder.store(builder.call(multiply_add, [spread, factor, builder.load(total)]), total)
        for row, row_totals in zip(cgutils.unpack_tuple(builder, sums), totals, strict=True):
            for part, total in enumerate(row_totals):
                builder.store(builder.load(total), at(row, vector, part), align=4)

    return numba.void(rows, weights, depth, sums), emit


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def add_maxout(inputs: Floats, panels: Floats, biases: Floats, gains: Floats, shifts: Floats, out: Floats) -> None:
    """out += layer_norm(maxout(inputs)). A row of `out` reads as many rows of `inputs` as the weights are deep."""
    (pieces, width), depth = biases.shape, panels.shape[1]
    products = np.empty((_BLOCK_ROWS, len(panels) * _TILE_COLUMNS), np.float32)
    best = np.empty(width, np.float32)
    for first in range(0, len(out), _BLOCK_ROWS):
        count = min(_BLOCK_ROWS, len(out) - first)
        for panel in range(len(panels)):
            weights = np.int64(panels.ctypes.data) + panel * panels.strides[0]
            for row in range(0, count, _TILE_ROWS):
                rows = _addresses(inputs, first + row, 0, len(out))
                sums = _addresses(products, row, panel * _TILE_COLUMNS, _BLOCK_ROWS)
                _tile(rows, weights, depth, sums)  # type: ignore[call-arg]
        for row in range(count):
            for i in range(width):
                best[i] = products[row, i] + biases[0, i]
            for piece in range(1, pieces):
                offered = products[row, piece * width :]
                for i in range(width):
                    best[i] = max(best[i], offered[i] + biases[piece, i])
            mean = variance = np.float32(0)
            for i in range(width):
                mean += best[i]
            mean /= np.float32(width)
            for i in range(width):
                variance += (best[i] - mean) * (best[i] - mean)
            scale = np.float32(1 / np.sqrt(variance / width + 1e-8))
            result = out[first + row]
            for i in range(width):
                result[i] += (best[i] - mean) * scale * gains[i] + shifts[i]


@numba.njit(inline="always")
def _addresses(matrix: Floats, row: int, column: int, height: int) -> tuple[np.int64, ...]:
    """Of a tile's rows. Past the `height` the last one is repeated."""
    start, step, last = np.int64(matrix.ctypes.data) + 4 * column, matrix.strides[0], height - 1
    return (
        start + step * row,
        start + step * min(row + 1, last),
        start + step * min(row + 2, last),
        start + step * min(row + 3, last),
    )

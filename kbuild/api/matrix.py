"""The neighbourhood matrix."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kbuild.errors import UsageError
from kbuild.records.checks import check_range
from kbuild.records.rows import Row
from kbuild.store.library import named_query
from kbuild.store.runner import Runner
from kbuild.store.schema import RELATIONSHIPS

if TYPE_CHECKING:
    from scipy.sparse import csr_array

DEEPEST = 10
_MOST_CELLS = 20_000_000  # that are not 0
_FEW_ROWS = 8


@dataclass(frozen=True)
class Matrix:
    """`weights[i, j]` is 1/2^d, where d is the shortest distance from row i to column j.

    The columns begin with the rows, in the same order, so the diagonal is 1. The other columns are sorted by id.
    """

    weights: "csr_array"
    column_ids: list[str]
    column_names: list[str]

    @property
    def row_ids(self) -> list[str]:
        return self.column_ids[: self.weights.shape[0]]

    @property
    def row_names(self) -> list[str]:
        return self.column_names[: self.weights.shape[0]]

    def cells(self) -> Iterator[Row]:
        """One row for each cell that is not 0, nearest first."""
        ids, names, bounds = self.column_ids, self.column_names, self.weights.indptr
        for row in range(self.weights.shape[0]):
            held = slice(bounds[row], bounds[row + 1])
            cells = zip(self.weights.indices[held].tolist(), self.weights.data[held].tolist(), strict=True)
            for column, weight in sorted(cells, key=lambda cell: -cell[1]):
                labels = {"row": names[row], "column": names[column]}
                yield {**labels, "weight": weight, "row_id": ids[row], "column_id": ids[column]}

    def write_matrix_market(self, path: str | PathLike[str]) -> None:
        """Comment lines label the columns, and so the rows: number, id and name, with tabs between."""
        from scipy.io import mmwrite

        labels = enumerate(zip(self.column_ids, self.column_names, strict=True), 1)
        comment = "\n".join(f"{number}\t{node}\t{' '.join(name.split())}" for number, (node, name) in labels)
        with Path(path).open("wb") as file:
            mmwrite(file, self.weights, comment=comment, symmetry="general")


def neighbourhood_matrix(
    runner: Runner, names: Sequence[str], relationship: str, depth: int, directed: bool, filters: Mapping[str, Any]
) -> Matrix:
    import numpy as np
    from scipy.sparse import csr_array

    declared = RELATIONSHIPS.get(relationship.upper())
    if not declared:
        raise UsageError(f"There is no relationship {relationship!r}. The types are: {', '.join(RELATIONSHIPS)}.")
    check_range("depth", depth, 1, DEEPEST)
    check_range("number of rows", len(names), 0, named_query("matrix").parameters["nodes"].most)
    if names and any(filters.get(name) is not None for name in ("source", "since", "until")):
        raise UsageError("Filters choose the rows. Give either names or filters.")
    if not names:
        labels = "|".join(node.label for node in declared.start)
        text = named_query("matrix-rows").text.replace("ASSOCIATED_WITH", declared.type)
        text = text.replace("(n:Concept:Kbuild)", f"(n:({labels})&Kbuild)")
        names = [row["id"] for row in runner.database.rows(text, runner.bind("matrix-rows", filters))]

    pattern = f"[:{declared.type}*1..{int(depth)}]{'->' if directed else '-'}"
    text = named_query("matrix").text.replace("[:ASSOCIATED_WITH*1..2]-", pattern)
    text = text.replace("ORDER BY column.id", "")  # scipy sorts them faster
    rows = list(dict.fromkeys(map(runner.node_id, names)))
    named = len(rows) <= _FEW_ROWS
    if not named:
        _check_size(runner, text, rows)
    records = runner.database.read(text, nodes=rows, named=named, limit=len(rows))

    rows = [record["id"] for record in records]
    reached = set(chain.from_iterable(record["columns"] for record in records))
    columns = [*rows, *sorted(reached.difference(rows))]
    number = {node: position for position, node in enumerate(columns)}
    cells = chain.from_iterable([record["id"], *record["columns"]] for record in records)
    distances = chain.from_iterable([0, *record["distances"]] for record in records)
    bounds = np.cumsum([0, *(1 + len(record["columns"]) for record in records)])
    weights = csr_array(
        (
            np.ldexp(1.0, -np.fromiter(distances, np.int32)),
            np.fromiter(map(number.__getitem__, cells), np.int32),
            bounds,
        ),
        shape=(len(rows), len(columns)),
    )
    weights.sort_indices()
    called = {record["id"]: record["name"] for record in records}
    if named:
        for record in records:
            called.update(zip(record["columns"], record["names"], strict=True))
    else:
        [found] = runner.columns("names", ids=columns[len(rows) :])
        called.update(zip(found["prefixes"], found["names"], strict=True))
    return Matrix(weights, columns, [called.get(node) or node for node in columns])


def _check_size(runner: Runner, query: str, rows: list[str]) -> None:
    """By an even sample of the rows."""
    sample = rows[:: len(rows) // _FEW_ROWS]
    records = runner.database.read(query, nodes=sample, named=False, limit=len(sample))
    cells = sum(len(record["columns"]) for record in records) * len(rows) // len(sample)
    if cells > _MOST_CELLS:
        raise UsageError(
            f"The matrix would have about {round(cells, -6):,} cells, and the limit is {_MOST_CELLS:,}. "
            "Ask for fewer rows, or a smaller depth."
        )

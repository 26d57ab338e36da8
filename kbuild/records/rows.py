"""What a question gives."""

from collections.abc import Iterable, Sequence
from typing import Any

ALL_ROWS = 2**31 - 1  # as a limit
SUGGESTIONS = 8  # how many a name that is not found gets
Row = dict[str, Any]


class Rows(list[Row]):
    """A list of dictionaries that knows its columns, also when it is empty."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Row] = ()) -> None:
        super().__init__(rows)
        self.columns = list(columns)

    @classmethod
    def of_values(cls, columns: Sequence[str], values: Iterable[Sequence[Any]]) -> "Rows":
        return cls(columns, (dict(zip(columns, row, strict=True)) for row in values))

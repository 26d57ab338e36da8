"""The tables that go with a command, such as a reading history: CSV, TSV, JSON or a workbook."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kbuild.errors import UnusableFileError
from kbuild.read import content, delimited, json_records
from kbuild.read.fields import flatten, short
from kbuild.read.tables import HEADER_WITHIN, TOO_MANY_CELLS, Cells, IsHeader


class Table(NamedTuple):
    """Clean cells, without title rows, empty rows and repeated headers. Each row is as long as the header."""

    header: list[str]
    rows: list[tuple[int, list[str]]]  # each with its number in the file

    def column(self, name: str) -> list[str]:
        place = self.header.index(name)
        return [cells[place] for _, cells in self.rows]


def table_in(path: Path, is_header: IsHeader) -> Table | None:
    """Return the first table whose header passes the test. A broken row is refused, since no list will show it."""
    for grid in grids_in(path, is_header):
        rows = [(number, cells) for number, row in grid if any(cells := list(map(_cleaned, row)))]
        for start, (_, header) in enumerate(rows[:HEADER_WITHIN]):
            if is_header(header):
                return Table(header, [_fitted(*row, len(header)) for row in rows[start + 1 :] if row[1] != header])
    return None


def grids_in(path: Path, is_header: IsHeader) -> list[Sequence[Cells]]:
    """Return the numbered rows of each sheet. `is_header` helps to find the separator."""
    data = content.load(path)
    if not data.strip():
        raise UnusableFileError(content.EMPTY)
    if data.startswith(content.ZIP_SIGNATURE):
        from kbuild.read.sheets import grids_by_sheet

        return list(grids_by_sheet(data).values())
    problems: list[str] = []
    text = content.decode(data, None)
    grid = _json_grid(text, problems) if json_records.is_json(text) else delimited.grid_of(text, is_header, problems)
    if problems:
        raise UnusableFileError(problems[0])
    return [grid]


def _json_grid(text: str, problems: list[str]) -> list[Cells]:
    records = [flatten(value) for _, value in json_records.series(text, problems) if isinstance(value, dict)]
    header = list(dict.fromkeys(name for record in records for name in record))
    return list(enumerate([header, *([record.get(name) for name in header] for record in records)]))


def _cleaned(cell: object) -> str:
    """An apostrophe in front keeps a spreadsheet from computing a cell."""
    text = short(cell)
    return text[1:] if text.startswith(("'=", "'+", "'-", "'@")) else text


def _fitted(number: int, cells: list[str], width: int) -> tuple[int, list[str]]:
    if any(cells[width:]):
        raise UnusableFileError(f"Row {number}: {TOO_MANY_CELLS}")
    return number, [*cells, *[""] * width][:width]

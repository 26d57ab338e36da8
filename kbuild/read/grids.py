"""The cells of a small table that goes with a command, such as a reading history."""

import re
from collections.abc import Sequence
from pathlib import Path
from zipfile import BadZipFile

from kbuild.errors import UnusableFileError
from kbuild.read import content, limits
from kbuild.read.fields import flatten
from kbuild.records.texts import ReadOptions


def grid_in(path: Path) -> list[tuple[int, Sequence[object]]]:
    """The numbered rows of a small table: CSV, TSV, JSON or a workbook's first sheet."""
    limits.check_size(path.stat().st_size, limits.FILE_BYTES, "The file")
    try:
        return _grid(path)
    except (ValueError, EOFError, BadZipFile) as error:
        raise UnusableFileError("It is damaged. Save it again, as CSV.") from error


def _grid(path: Path) -> list[tuple[int, Sequence[object]]]:
    from kbuild.read import delimited, json_records, sheets

    data = content.load(path)
    if data.startswith(b"PK\x03\x04"):
        return list(enumerate(next(iter(sheets.cells_by_sheet(data).values()), []), 1))
    problems: list[str] = []
    grid: list[tuple[int, Sequence[object]]]
    if re.match(r'\s*(\[\s*)?\{\s*"', text := content.decode(data, None)):
        values = (value if isinstance(value, list) else [value] for _, value in json_records.series(text, problems))
        records = [flatten(record) for some in values for record in some if isinstance(record, dict)]
        header = list(dict.fromkeys(name for record in records for name in record))
        grid = list(enumerate([header, *([record.get(name) for name in header] for record in records)]))
    else:
        grid = delimited.grid_of(text, ReadOptions(), problems)
    if problems:
        raise UnusableFileError(problems[0])
    return grid

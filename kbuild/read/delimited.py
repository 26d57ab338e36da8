"""CSV and TSV, with whichever separator the file uses."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from kbuild.read import limits
from kbuild.read.content import decode
from kbuild.read.tables import Cells, find_header, names_columns, read_grid
from kbuild.records.texts import Reading, ReadOptions

_SEPARATORS = "\t,;|"
_NO_SEPARATOR = "\x1f"  # for a table of one column
_DECLARATION = re.compile(r'"?sep=(.)"?\W*$', re.IGNORECASE)
_SAMPLE_ROWS = 100


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read each row as a record."""
    problems: list[str] = []
    return read_grid(grid_of(decode(data, options.encoding), options, problems), problems, options, "Line")


def grid_of(text: str, options: ReadOptions, problems: list[str]) -> list[Cells]:
    """Return each row's line number and cells. Lines that are left out are added to `problems`."""
    lines = _lines(text)
    if lines[0].startswith("```"):
        lines = ["\n" if line.startswith("```") else line for line in lines]
    if declared := _DECLARATION.match(lines[0]):
        separator, lines[0] = declared[1], "\n"
    else:
        separator = max(_SEPARATORS + _NO_SEPARATOR, key=lambda candidate: _fit(lines, candidate, options))
    return list(_rows(lines, separator, problems))


def looks_like_table(head: str) -> bool:
    """Tell whether text of unknown kind starts with a header that names a text column, over rows that fit it."""
    lines = _lines(head)
    used = [separator for separator in _SEPARATORS if separator in lines[0].replace(", ", "")]
    fits = (_fit(lines, separator, ReadOptions()) for separator in used)
    return any(is_named and share >= 0.9 for is_named, share in fits)


def _lines(text: str) -> list[str]:
    csv.field_size_limit(limits.UNPACKED_BYTES)
    return io.StringIO(text.replace("\r\r\n", "\n"), newline=None).readlines() or [""]


def _fit(lines: list[str], separator: str, options: ReadOptions) -> tuple[bool, float]:
    """Return whether the header names a text column under this separator, and the share of rows that fit it."""
    sample = islice(_rows(lines[: 100 * _SAMPLE_ROWS], separator, []), _SAMPLE_ROWS)
    rows = [cells for _, cells in sample if "".join(cells).strip()]
    if not rows:
        return False, 0
    header, *body = rows[find_header(rows, options) :]
    is_named = names_columns(header, options)
    if separator == _NO_SEPARATOR:
        return is_named, 0.5
    if len(header) < 2:
        return False, 0
    # In prose a space follows the comma; between cells it seldom does.
    if not is_named and all(separator not in line.replace(separator + " ", "") for line in lines[:_SAMPLE_ROWS]):
        return False, 0.4 + 0.2 * (len(header[0].split()) < 3 and all(len(row) == len(header) for row in body))
    return is_named, sum(len(row) == len(header) for row in body) / max(len(body), 1)


def _rows(lines: list[str], separator: str, problems: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with its line number. A stray quote costs one line, not those that it would swallow."""
    start = 0
    while start < len(lines):
        offset = start
        rest = (lines[number] for number in range(offset, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield start + 1, cells
                start = offset + reader.line_num
        except csv.Error:
            line = lines[start].rstrip("\n")
            start += 1
            if separator in ("\t", _NO_SEPARATOR):  # often written with no quoting at all
                yield start, line.split(separator)
            elif line.count('"') % 2 == 0:
                yield start, _loose_cells(line, separator)
            else:
                problems.append(f'Line {start}: A quote is not closed. Close it, and double any " inside the cell.')


def _loose_cells(line: str, separator: str) -> list[str]:
    """Split a line whose quotes pair up, but are padded, escaped by backslashes or not doubled."""
    apart = re.escape(separator)
    cells = re.findall(rf'(?:^|{apart})(?: *"(.*?)(?<!\\)" *(?={apart}|$)|([^{apart}]*))', line)
    return [re.sub(r'["\\]"', '"', quoted) or bare for quoted, bare in cells]

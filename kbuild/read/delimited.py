"""CSV and TSV, with whichever separator the file uses."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from kbuild.read import limits
from kbuild.read.content import decode, lines_of
from kbuild.read.tables import Cells, IsHeader, find_header, names_columns, read_grid
from kbuild.records.texts import Reading, ReadOptions

SEPARATORS = "\t,;|"
NO_SEPARATOR = "\x1f"  # for a table of one column
_DECLARATION = re.compile(r'"?sep=([^"\w])"?\W*$', re.IGNORECASE)
_SAMPLE_ROWS = 100


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read each row as a record."""
    problems: list[str] = []
    grid = grid_of(decode(data, options.encoding), names_columns(options), problems)
    return read_grid(grid, problems, options, "Line")


def grid_of(text: str, is_header: IsHeader, problems: list[str]) -> list[Cells]:
    """Return each row's line number and cells. Lines that are left out are added to `problems`."""
    lines = lines_of(text)
    return list(rows_of(lines, take_separator(lines, is_header), problems))


def take_separator(lines: list[str], is_header: IsHeader) -> str:
    """Return the separator, and blank the lines that are no part of the table: a declaration of it, and a fence."""
    if lines[0].startswith("```"):
        lines[:] = ["" if line.startswith("```") else line for line in lines]
    if declared := _DECLARATION.match(lines[0]):
        lines[0] = ""
        return declared[1]
    return max(SEPARATORS + NO_SEPARATOR, key=lambda candidate: _fit(lines, candidate, is_header))


def looks_like_table(head: str) -> bool:
    """Tell whether text of unknown kind starts with a header that names a text column, over rows that fit it."""
    lines = lines_of(head)
    used = [separator for separator in SEPARATORS if separator in lines[0].replace(", ", "")]
    fits = (_fit(lines, separator, names_columns(ReadOptions())) for separator in used)
    return any(is_named and share >= 0.9 for is_named, share in fits)


def _fit(lines: list[str], separator: str, is_header: IsHeader) -> tuple[bool, float]:
    """Return whether this separator gives the header that is wanted, and the share of rows that fit the header."""
    sample = islice(rows_of(lines[: 100 * _SAMPLE_ROWS], separator, []), _SAMPLE_ROWS)
    rows = [cells for _, cells in sample if "".join(cells).strip()]
    if not rows:
        return False, 0
    header, *body = rows[find_header(rows, is_header) :]
    is_named = is_header(header)
    if separator == NO_SEPARATOR:
        return is_named, 0.5
    if len(header) < 2:
        return False, 0
    # In prose a space follows the comma; between cells it seldom does.
    if not is_named and all(separator not in line.replace(separator + " ", "") for line in lines[:_SAMPLE_ROWS]):
        return False, 0.4 + 0.2 * (len(header[0].split()) < 3 and all(len(row) == len(header) for row in body))
    return is_named, sum(len(row) == len(header) for row in body) / max(len(body), 1)


def rows_of(lines: list[str], separator: str, problems: list[str]) -> Iterator[tuple[int, list[str]]]:
    """Yield each row with its line number. A stray quote costs one line, not those that it would swallow."""
    csv.field_size_limit(limits.UNPACKED_BYTES)
    start = swallowed_to = 0
    while start < len(lines):
        # Swallowed lines are read singly, or each stray quote among them would run to the same end again.
        offset, end = start, start + 1 if start < swallowed_to else len(lines)
        rest = (lines[number] + "\n" for number in range(offset, end))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield start + 1, cells
                start = offset + reader.line_num
        except csv.Error:
            swallowed_to = max(swallowed_to, offset + reader.line_num - 1)
            line = lines[start]
            start += 1
            if separator in ("\t", NO_SEPARATOR):  # often written with no quoting at all
                yield start, line.split(separator)
            elif line.count('"') % 2 == 0:
                yield start, _loose_cells(line, separator)
            else:
                problems.append(f'Line {start}: A quote is not closed. Close it, and double any " inside the cell.')


def _loose_cells(line: str, separator: str) -> list[str]:
    """Split a line whose quotes pair up, but are padded, escaped by backslashes or not doubled."""
    apart = re.escape(separator)
    closing = rf'(?<!\\)" *(?={apart}|$)'
    # Past the last closing quote, every opening one would search to the end of the line in vain.
    end = max((found.end() for found in re.finditer(closing, line)), default=0)
    cells = re.findall(rf'(?:^|{apart})(?: *"(.*?){closing}|([^{apart}]*))', line[:end]) if end else []
    rest = line[end:].split(separator)[bool(end) :]
    return [*(re.sub(r'["\\]"', '"', quoted) or bare for quoted, bare in cells), *rest]

"""Which columns of a table of links hold the source, the target, the weight and the time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from kbuild.read import delimited
from kbuild.read.columns import DATE_NAMES, TEXT_NAMES, named
from kbuild.read.dates import is_number, parse_day
from kbuild.read.fields import plain_name, short
from kbuild.read.tables import HEADER_WITHIN, Cells

_SOURCE_NAMES = ("source", "from", "src", "sender", "source id", "from id", "from node id", "node1", "node 1", "origin")
_TARGET_NAMES = ("target", "to", "dst", "dest", "recipient", "receiver", "target id", "to id", "to node id", "node2",
                 "node 2", "destination")  # fmt: skip
_WEIGHT_NAMES = ("weight", "count", "strength", "value", "amount", "n", "w")
_NUMBERS = re.compile(r"\d++[ \t,;]++\d++(?:[ \t,;]++-?[\d.]++){0,2}")
_NUMBER = re.compile(r"-?\d{1,7}(?:[.,]\d+)?")
_CLOCK = re.compile(r"(?i)\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?")
_LONGEST_HEADER = 300  # characters; a table with a longer one is found when it turns out to hold no prose
_COMMENT = re.compile(r"[#%](?:\s|[^\t,;|]*$)")


class Layout(NamedTuple):
    """Columns count from 0."""

    header: int  # the number of its row; 0 if there is none
    source: int
    target: int
    weight: int | None
    time: int | None


def text_rows(lines: list[str], problems: list[str]) -> tuple[Iterator[Cells], str]:
    """Return the rows and their separator. Lists of edges may have comments, and spaces between their cells."""
    lines = ["" if line.startswith(("#", "%")) and _COMMENT.match(line) else line for line in lines]
    separator = delimited.take_separator(lines, names_ends)
    if separator == delimited.NO_SEPARATOR:
        first = next(filter(None, map(str.strip, lines)), "")
        separator = next((separator for separator in delimited.SEPARATORS if separator in first), " ")
    return delimited.rows_of(lines, separator, problems), separator


def opens_links(head: list[str]) -> bool:
    """Tell whether a file's first lines can be nothing but a table of links."""
    lines = [line for line in head[:HEADER_WITHIN] if line.strip() and not line.startswith(("#", "%", "sep="))]
    if len(lines) > 2 and all(_NUMBERS.fullmatch(line.strip()) for line in lines[:-1]):
        return True
    # Every file comes here, so most are turned away by the words of one line.
    words = f" {plain_name(lines[0])} " if lines and len(lines[0]) < _LONGEST_HEADER else ""
    if not all(any(f" {name} " in words for name in names) for names in (_SOURCE_NAMES, _TARGET_NAMES)):
        return False
    grid, separator = text_rows(lines, [])
    rows = list(grid)
    layout = find_layout(rows, certain=True)
    # A line such as "From London to Paris" is no header.
    return bool(layout and layout.header == 1 and (separator != " " or (layout[1:3] == (0, 1) and len(rows[0][1]) < 5)))


def find_layout(grid: Iterable[Cells], *, certain: bool = False) -> Layout | None:
    """Tell the layout by the header, else by position. With `certain`, only if the table can be nothing else."""
    rows = [(number, cells) for number, row in islice(grid, 2 * HEADER_WITHIN) if any(cells := list(map(short, row)))]
    for at, (number, header) in enumerate(rows[:HEADER_WITHIN]):
        source, target = _column(header, _SOURCE_NAMES), _column(header, _TARGET_NAMES)
        if source is not None and target is not None:
            if certain and not _are_links(header, [cells for _, cells in rows[at + 1 :]], source):
                return None
            return Layout(number, source, target, _column(header, _WEIGHT_NAMES), _column(header, DATE_NAMES))
    if certain or not rows or len(cells := rows[0][1]) < 2:
        return None
    weight = 2 if len(cells) > 2 and _NUMBER.fullmatch(cells[2]) else None
    time = 3 if weight else 2
    return Layout(0, 0, 1, weight, time if len(cells) > time else None)


def _column(header: Sequence[str], names: tuple[str, ...]) -> int | None:
    return next((header.index(name) for name in named(header, names)), None)


def names_ends(cells: Sequence[str]) -> bool:
    return bool(named(cells, _SOURCE_NAMES) and named(cells, _TARGET_NAMES))


def _are_links(header: list[str], rows: list[list[str]], source: int) -> bool:
    """Letters, sentences with their translations, and spans of time have a "from" and a "to" as well."""
    sentences = sum(cell.count(" ") >= 7 for cells in rows for cell in cells)
    starts = [cells[source] for cells in rows if source < len(cells)]
    times = sum(bool(_CLOCK.fullmatch(start) or (not is_number(start) and parse_day(start))) for start in starts)
    return not named(header, TEXT_NAMES) and 2 * sentences <= len(rows) > 2 * times

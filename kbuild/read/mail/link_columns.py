"""Which columns of a table of links hold the source, the target, the weight and the time."""

import csv
import re
from typing import NamedTuple

from kbuild.read.columns import DATE_NAMES, TEXT_NAMES, named

_SOURCE_NAMES = ("source", "from", "src", "sender", "source id", "from id", "from node id", "node1", "node 1", "origin")
_TARGET_NAMES = ("target", "to", "dst", "dest", "recipient", "receiver", "target id", "to id", "to node id", "node2",
                 "node 2", "destination")  # fmt: skip
_WEIGHT_NAMES = ("weight", "count", "strength", "value", "amount", "n", "w")
_NUMBERS = re.compile(r"\d+[ \t,;]+\d+(?:[ \t,;]+-?[\d.]+){0,2}")
_NUMBER = re.compile(r"-?\d{1,7}(?:[.,]\d+)?")
_SEPARATORS = "\t,;| "
_PREAMBLE_LINES = 50


class Layout(NamedTuple):
    """Columns count from 0."""

    skipped_lines: int
    separator: str
    source: int
    target: int
    weight: int | None
    time: int | None


def find_layout(head: str, *, certain: bool = False) -> Layout | None:
    """Tell the layout by the header, else by position. With `certain`, only if the table can be nothing else."""
    lines = head.splitlines()[:_PREAMBLE_LINES]
    rows = [
        (number, line) for number, line in enumerate(lines) if line.strip() and not line.startswith(("#", "%", "sep="))
    ]
    if not rows:
        return None
    number, first = rows[0]
    separator = next((separator for separator in _SEPARATORS if separator in first.strip()), None)
    if not separator:
        return None
    cells = [cell.strip() for cell in next(csv.reader([first.strip(" ")], delimiter=separator, skipinitialspace=True))]

    def column(names: tuple[str, ...]) -> int | None:
        return next((cells.index(name) for name in named(cells, names)), None)

    source, target = column(_SOURCE_NAMES), column(_TARGET_NAMES)
    if source is not None and target is not None:
        is_prose = column(TEXT_NAMES) is not None or _is_prose(rows, separator, source, target)
        if certain and is_prose:
            return None
        return Layout(number + 1, separator, source, target, column(_WEIGHT_NAMES), column(DATE_NAMES))
    if certain and not (len(rows) > 2 and all(_NUMBERS.fullmatch(line.strip()) for _, line in rows[:-1])):
        return None
    weight = 2 if len(cells) > 2 and _NUMBER.fullmatch(cells[2]) else None
    time = 3 if weight else 2
    return Layout(number, separator, 0, 1, weight, time if len(cells) > time else None) if len(cells) > 1 else None


def _is_prose(rows: list[tuple[int, str]], separator: str, source: int, target: int) -> bool:
    """A line such as "From London to Paris" is no header, and sentences with their translations are no links."""
    if separator == " ":
        return (source, target) != (0, 1) or len(rows[0][1].split()) > 4
    cells = [cell for row in csv.reader((line for _, line in rows[1:]), delimiter=separator) for cell in row]
    return len(rows) < 2 or 2 * sum(cell.count(" ") >= 7 for cell in cells) >= len(rows)

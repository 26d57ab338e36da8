"""Texts and their translations: the columns of one table, or the lines of one plain file for each language."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kbuild.errors import UnusableFileError
from kbuild.read import content
from kbuild.read.fields import spell
from kbuild.read.grids import grids_in
from kbuild.read.layout import one_line
from kbuild.read.tables import Cells

_PROSE = re.compile(r"(?<!\S)[^\W\d_]{2,}(?![\w/-])")  # words, and not the letters of ids, dates and addresses
_SAMPLE_ROWS = 500
_SHORTEST_COLUMN = 0.15  # of the longest one's letters; Chinese needs about a quarter of those of German


class Column(NamedTuple):
    heading: str  # or the file's ending
    texts: list[str]


def read_aligned(paths: Sequence[Path]) -> list[Column]:
    """Columns of one length. A text that is missing is empty. Errors name the file."""
    columns = []
    for path in paths:
        with content.naming(path):
            columns += _table(path) if len(paths) == 1 else [_lines(path)]
    if len({len(column.texts) for column in columns}) > 1:
        counts = ", ".join(f"{path.name} {len(one.texts):,}" for path, one in zip(paths, columns, strict=True))
        raise UnusableFileError(f"The files differ in their lines ({counts}). Put each translation on its text's line.")
    return columns


def _lines(path: Path) -> Column:
    lines = content.lines_of(content.decode(content.load(path), None).rstrip())
    return Column(Path(path.name.removesuffix(".gz")).suffix[1:], list(map(one_line, lines)))


def _table(path: Path) -> list[Column]:
    for grid in grids_in(path, lambda cells: False):
        if len(columns := _prose_columns(grid)) > 1:
            return columns
    raise UnusableFileError("It has fewer than two columns of text. Give each language a column, or a file.")


def _prose_columns(grid: Sequence[Cells]) -> list[Column]:
    rows = [[one_line(spell(cell)) for cell in cells] for _, cells in grid]
    rows = [cells for cells in rows if sum(map(bool, cells)) > 1]  # no titles, and no empty rows
    header = rows[0] if rows and all(len(cell) < 30 and len(cell.split()) < 3 for cell in rows[0]) else []
    rows = [cells for cells in rows if cells != header]
    columns = [
        Column(header[at] if at < len(header) else "", [cells[at] if at < len(cells) else "" for cells in rows])
        for at in range(max(map(len, rows), default=0))
    ]
    letters = [_letters(column.texts[:: 1 + len(rows) // _SAMPLE_ROWS]) for column in columns]
    return [one for one, count in zip(columns, letters, strict=True) if count > _SHORTEST_COLUMN * max(letters)]


def _letters(texts: list[str]) -> int:
    """Repeated cells count once, so that a column of categories is not taken for texts."""
    return sum(len(word) for text in set(texts) for word in _PROSE.findall(text))

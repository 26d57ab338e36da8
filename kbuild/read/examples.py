"""A table of items and their topics."""

from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read import check_file
from kbuild.read.columns import ID_NAMES, TITLE_NAMES, named
from kbuild.read.fields import short
from kbuild.read.grids import grid_in
from kbuild.records.texts import ReadOptions

_TOPICS = ("topic", "label", "category", "group", "section", "class")
_ITEMS = ("item", *ID_NAMES, *TITLE_NAMES, "document", "name", "address", "key", "class")
_HEADER_WITHIN = 50  # rows


def read_examples(path: Path) -> list[tuple[str, str]]:
    """Each row's item and topic. A row that lacks either is no example. Errors name the file."""
    try:
        check_file(path, ReadOptions(kind="csv"))
        # An apostrophe in front keeps a spreadsheet from computing a cell.
        rows = [(number, [short(cell).removeprefix("'") for cell in cells]) for number, cells in grid_in(path)]
        for at, (_, header) in enumerate(rows[:_HEADER_WITHIN]):
            topics = named(header, _TOPICS)[:1]
            if topics and (items := [name for name in named(header, _ITEMS) if name not in topics]):
                return _examples(rows[at + 1 :], header, items[0], topics[0])
        raise UnusableFileError("It has no rows under the columns item and topic. Name them in its first row.")
    except UnusableFileError as error:
        raise UnusableFileError(f"{path}: {error}") from error


def _examples(rows: list[tuple[int, list[str]]], header: list[str], item: str, topic: str) -> list[tuple[str, str]]:
    examples = []
    for number, cells in rows:
        if any(cells[len(header) :]):
            raise UnusableFileError(f"Row {number} has more cells than the header. Put quotes around its title.")
        row = dict(zip(header, cells, strict=False))
        if cells != header and row.get(item) and row.get(topic):
            examples.append((row[item], row[topic]))
    if not examples:
        raise UnusableFileError("No row has both an item and a topic. Fill some in.")
    return examples

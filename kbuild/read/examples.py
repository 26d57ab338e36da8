"""A table of items and their topics."""

from collections.abc import Sequence
from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read.columns import ID_NAMES, TITLE_NAMES, named
from kbuild.read.content import naming
from kbuild.read.grids import table_in

_TOPICS = ("topic", "label", "category", "group", "section", "class")
_ITEMS = ("item", *ID_NAMES, *TITLE_NAMES, "document", "name", "address", "key", "class")


def read_examples(path: Path) -> list[tuple[str, str]]:
    """Each row's item and topic. A row that lacks either is no example. Errors name the file."""
    with naming(path):
        if not (table := table_in(path, lambda cells: len(_columns(cells)) == 2)):
            raise UnusableFileError("It has no columns item and topic. Name them in its first row.")
        spellings: dict[str, str] = {}  # Topics that differ only in letter case are one.
        rows = zip(*map(table.column, _columns(table.header)), strict=True)
        examples = [(item, spellings.setdefault(topic.casefold(), topic)) for item, topic in rows if item and topic]
        if not examples:
            raise UnusableFileError("No row has both an item and a topic. Fill some in.")
        return examples


def _columns(header: Sequence[str]) -> list[str]:
    topic = named(header, _TOPICS)[:1]
    return [name for name in named(header, _ITEMS) if name not in topic][:1] + topic

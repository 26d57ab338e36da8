"""A table of triples, in any format that tables come in."""

from pathlib import Path

from kbuild.read import content, delimited, json_records, read_file
from kbuild.read.triple_rows import KIND
from kbuild.records.texts import Reading, ReadOptions


def read_triples(path: Path) -> Reading:
    """Return `triples` in the file's order and `problems`, or raise `UnusableFileError`."""
    return read_file(path, ReadOptions(kind=KIND))


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read each row as a triple. Three columns need no header."""
    if data.startswith(content.ZIP_SIGNATURE):
        from kbuild.read import sheets

        return sheets.read(data, options)
    is_json = json_records.is_json(content.decode(data, options.encoding))
    return (json_records.read if is_json else delimited.read)(data, options)

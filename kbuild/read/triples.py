"""A table of triples, in any format that tables come in."""

from importlib import import_module
from pathlib import Path

from kbuild.read import check_file, read_content
from kbuild.read.triple_rows import KIND
from kbuild.records.texts import Reading, ReadOptions


def read_triples(path: Path, encoding: str | None = None) -> Reading:
    """Return `triples` in the file's order and `problems`, or raise `UnusableFileError`."""
    options = ReadOptions(kind=KIND, encoding=encoding)
    check_file(path, options)
    return read_content(path, "", options)


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read each row as a triple. Three columns need no header."""
    is_json = data[:200].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe \t\r\n[").startswith(b"{")
    module = "sheets" if data.startswith(b"PK\x03\x04") else "json_records" if is_json else "delimited"
    reading: Reading = import_module(f"kbuild.read.{module}").read(data, options)
    return reading

"""Files that hold one item a line, such as sentences or names."""

from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read import content
from kbuild.read.folders import unreadable


def read_lines(path: Path, encoding: str | None = None) -> list[str]:
    """The lines that are not blank, as they stand."""
    try:
        text = content.decode_document(content.load(path), encoding)
    except OSError as error:
        raise UnusableFileError(unreadable(error)) from error
    return [line.strip() for line in text.splitlines() if line.strip()]

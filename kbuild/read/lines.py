"""Files that hold one item a line, such as sentences or names."""

from pathlib import Path

from kbuild.read import content


def read_lines(path: Path, encoding: str | None = None) -> list[str]:
    """The lines that are not blank, as they stand."""
    text = content.decode_document(content.load(path), encoding)
    return [line.strip() for line in content.lines_of(text) if line.strip()]

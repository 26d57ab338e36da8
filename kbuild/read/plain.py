"""Plain text files."""

from kbuild.read import limits
from kbuild.read.content import decode_document
from kbuild.read.layout import tidy
from kbuild.records.texts import Reading, ReadOptions, Text


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read a text file as one record."""
    text = decode_document(data, options.encoding)
    limits.check_length(len(text))
    return Reading(texts=[Text(text=tidy(text))])

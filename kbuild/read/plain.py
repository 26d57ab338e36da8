"""Plain text files."""

from kbuild.errors import UnusableFileError
from kbuild.read import limits, prose
from kbuild.read.content import decode_document
from kbuild.read.layout import tidy
from kbuild.records.texts import Reading, ReadOptions, Text


def read(data: bytes, options: ReadOptions) -> Reading:
    """Read a text file as one record."""
    text = decode_document(data, options.encoding)
    limits.check_length(len(text))
    if options.kind is None and prose.is_figures(text):
        raise UnusableFileError(
            "It holds figures, codes or paths, and no sentence. To read it as prose, use --as text."
        )
    return Reading(texts=[Text(text=tidy(text))])

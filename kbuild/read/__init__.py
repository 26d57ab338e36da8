"""Files to records. Each format's library is imported when the first file of that format is read."""

from importlib import import_module
from pathlib import Path

from kbuild.errors import UnusableFileError, UsageError
from kbuild.read import content, kinds, limits
from kbuild.read.columns import NoProseError
from kbuild.read.folders import walk
from kbuild.read.mail.detection import holds_links, mail_kind
from kbuild.records.mail import LINKS, MAIL_KINDS
from kbuild.records.texts import Reading, ReadOptions

__all__ = ["KINDS", "check_file", "read_content", "read_file", "walk"]

KINDS = tuple(sorted((*kinds.REGISTRY, *MAIL_KINDS)))


def check_file(path: Path, options: ReadOptions) -> None:
    """Raise `UnusableFileError` if the name or size of a file rules it out."""
    if options.kind is not None and options.kind not in KINDS:
        raise UsageError(f"There is no kind {options.kind!r}. Give --as one of {', '.join(KINDS)}.")
    size = content.size_of(path)
    if options.kind is None:
        kinds.check_name(path)
    if not size:
        raise UnusableFileError(content.EMPTY)
    if size > limits.FILE_BYTES and mail_kind(path, options.kind) in (None, LINKS):
        limits.check_size(size, limits.FILE_BYTES, "The file")


def read_file(path: Path, options: ReadOptions) -> Reading:
    """Return the records of a file, or raise `UnusableFileError` with the cause and the cure."""
    check_file(path, options)
    if kind := mail_kind(path, options.kind):
        return Reading(texts=[], mail_kind=kind)
    try:
        return read_content(content.load(path), kinds.suffix_of(path), options)
    except NoProseError:
        if not (options.kind or options.text_column) and holds_links(path):
            return Reading(texts=[], mail_kind=LINKS)
        raise


def read_content(data: bytes, suffix: str, options: ReadOptions) -> Reading:
    """Return the records of a document or a table of documents, which may be an attachment."""
    if not data or data.isspace():
        raise UnusableFileError(content.EMPTY)
    kind = options.kind or kinds.kind_of(data, suffix, options.encoding)
    with content.reading_as(kind):
        reading: Reading = import_module(f"{__name__}.{kinds.REGISTRY[kind].module}").read(data, options)
    if not (reading.triples or reading.rdf or any(record.text for record in reading.texts)):
        raise UnusableFileError("It holds no text apart from markup. Add its text, or leave it out.")
    limits.check_length(max((len(record.text) for record in reading.texts), default=0))
    return reading

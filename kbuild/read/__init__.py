"""Files to records. Each format's library is imported when the first file of that format is read."""

import stat
from importlib import import_module
from pathlib import Path

from kbuild.errors import UnusableFileError, UsageError
from kbuild.read import content, kinds, limits
from kbuild.read.folders import unreadable, walk
from kbuild.read.mail.detection import mail_kind
from kbuild.records.mail import LINKS, MAIL_KINDS
from kbuild.records.texts import Reading, ReadOptions

__all__ = ["KINDS", "check_file", "read_content", "read_file", "walk"]

KINDS = tuple(sorted((*kinds.REGISTRY, *MAIL_KINDS)))
_EMPTY = "It is empty. Add its text, or leave it out."


def check_file(path: Path, options: ReadOptions) -> None:
    """Raise `UnusableFileError` if the name or size of a file rules it out."""
    if options.kind is not None and options.kind not in KINDS:
        raise UsageError(f"There is no kind {options.kind!r}. Give --as one of {', '.join(KINDS)}.")
    try:
        status = path.stat()
    except OSError as error:
        raise UnusableFileError(unreadable(error)) from error
    if not stat.S_ISREG(status.st_mode):
        raise UnusableFileError("It is not a regular file. Save its content to one.")
    if options.kind is None:
        kinds.check_name(path)
    if not status.st_size:
        raise UnusableFileError(_EMPTY)
    if status.st_size > limits.FILE_BYTES and mail_kind(path, options.kind) in (None, LINKS):
        limits.check_size(status.st_size, limits.FILE_BYTES, "The file")


def read_file(path: Path, options: ReadOptions) -> Reading:
    """Return the records of a file, or raise `UnusableFileError` with the cause and the cure."""
    check_file(path, options)
    if kind := mail_kind(path, options.kind):
        return Reading(texts=[], mail_kind=kind)
    return read_content(path, kinds.suffix_of(path), options)


def read_content(file: Path | bytes, suffix: str, options: ReadOptions) -> Reading:
    """Return the records of a document or a table of documents, which may be an attachment."""
    kind = "gzip"
    try:
        data = content.load(file) if isinstance(file, Path) else file
        if not data or data.isspace():
            raise UnusableFileError(_EMPTY)
        kind = "ZIP"
        kind = options.kind or kinds.kind_of(data, suffix, options.encoding)
        reading: Reading = import_module(f"{__name__}.{kinds.REGISTRY[kind].module}").read(data, options)
    except (UnusableFileError, ImportError):
        raise
    except MemoryError as error:
        raise UnusableFileError("It does not fit in memory. Split it into smaller files.") from error
    except Exception as error:  # The formats' libraries raise errors of any type on damaged input.
        if isinstance(error, OSError) and error.filename:
            raise UnusableFileError(unreadable(error)) from error
        raise UnusableFileError(f"It is damaged, or is not in {kind} format. Save or download it again.") from error
    if not (reading.triples or reading.rdf or any(record.text for record in reading.texts)):
        raise UnusableFileError("It holds no text apart from markup. Add its text, or leave it out.")
    limits.check_length(max((len(record.text) for record in reading.texts), default=0))
    return reading

"""A file's bytes, unpacked within the limits, and their text."""

import gzip
import io
import logging
import re
import stat
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.folders import NO_FILE, unreadable

EMPTY = "It is empty. Add its text, or leave it out."
GZIP_SIGNATURE, ZIP_SIGNATURE, OLE_SIGNATURE = b"\x1f\x8b", b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

# Whoever declares one of these means its larger successor, as browsers and mail programs know.
_WIDER_CHARSETS = {"iso-8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030", "ks_c_5601-1987": "cp949"}
_CONTROL = re.compile("[\x00-\x07\x0e-\x19\x1c\x1d\x1f]")
_SAMPLE = 8192

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # Its warning on binary files would reach the user.


@contextmanager
def reading_as(kind: str) -> Iterator[None]:
    """Turn whatever goes wrong in reading into `UnusableFileError`."""
    try:
        yield
    except (UnusableFileError, ImportError):
        raise
    except MemoryError as error:
        raise UnusableFileError("It does not fit in memory. Split it into smaller files.") from error
    except RecursionError as error:
        raise UnusableFileError("Its parts are nested too deep. Flatten them.") from error
    except Exception as error:  # The formats' libraries raise errors of any type on damaged input.
        if isinstance(error, OSError) and error.errno:
            raise UnusableFileError(unreadable(error)) from error
        raise UnusableFileError(f"It is damaged, or is not in {kind} format. Save or download it again.") from error


def is_unreadable(error: UnusableFileError) -> bool:
    """Tell whether the system failed to give a file's bytes, which it may do the next time."""
    return isinstance(error.__cause__, OSError) and error.__cause__.errno is not None


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Put the file's name before the cause, where no list of skipped files will."""
    try:
        yield
    except UnusableFileError as error:
        raise UnusableFileError(f"{path}: {error}") from error


def size_of(path: Path) -> int:
    """Return the size of a regular file, and refuse any other: to open a pipe or a device may never end."""
    try:
        status = path.stat()
    except OSError as error:
        raise UnusableFileError(unreadable(error)) from error
    if not stat.S_ISREG(status.st_mode):
        raise UnusableFileError("It is a folder. Name a file in it." if stat.S_ISDIR(status.st_mode) else NO_FILE)
    return status.st_size


def load(path: Path) -> bytes:
    """Return the bytes of a file, unpacked if they are gzipped."""
    limits.check_size(size_of(path), limits.FILE_BYTES, "The file")
    with reading_as("gzip"):
        data = path.read_bytes()
        if not data.startswith(GZIP_SIGNATURE):
            return data
        unpacked = io.BytesIO()
        with gzip.open(io.BytesIO(data)) as stream:
            while chunk := stream.read(limits.MEGABYTE):
                unpacked.write(chunk)
                limits.check_size(unpacked.tell(), limits.UNPACKED_BYTES, "The unpacked file")
        return unpacked.getvalue()


def codec_of(charset: str) -> str:
    """Return Python's name for what a page or a message means by `charset`."""
    return _WIDER_CHARSETS.get(charset.lower(), charset)


def to_text(data: bytes, *likely: str) -> str:
    """Return the text of any bytes: by their byte-order mark, the `likely` encodings or Windows-1252."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=[*map(codec_of, likely), "cp1252"]).unicode_markup or ""


def decode(data: bytes, encoding: str | None, declared: str | None = None) -> str:
    """Return the text of a file, or refuse it as binary. `encoding` is the user's word, `declared` the file's own."""
    try:
        text = data.decode(encoding) if encoding else to_text(data, "utf-8", declared or "utf-8")
    except (LookupError, UnicodeError) as error:
        raise UnusableFileError(f"It cannot be read as {encoding!r} ({error}). Correct --encoding.") from error
    sample = text[:_SAMPLE].rstrip("\0")
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise UnusableFileError("It is binary, not text. If it is text after all, name its encoding with --encoding.")
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def decode_document(data: bytes, encoding: str | None, declared: str | None = None) -> str:
    """Return the text of a file that holds one document."""
    limits.check_size(len(data), limits.MARKUP_BYTES, "The document")
    return decode(data, encoding, declared)


def lines_of(text: str) -> list[str]:
    """Split at line ends of any system, but not at the other characters that `str.splitlines` takes for them."""
    return (text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text).split(
        "\n"
    )


def open_package(data: bytes) -> zipfile.ZipFile:
    """Open an Office file, which is a ZIP archive of XML parts."""
    package = zipfile.ZipFile(io.BytesIO(data))
    size = sum(part.file_size for part in package.infolist() if "/media/" not in part.filename)
    limits.check_size(size, limits.UNPACKED_BYTES, "The unpacked file")
    return package

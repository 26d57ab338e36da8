"""A file's bytes, unpacked within the limits, and their text."""

import gzip
import io
import logging
import re
import zipfile
from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read import limits

_CONTROL = re.compile("[\x00-\x07\x0e-\x19\x1c\x1d\x1f]")
_SAMPLE = 8192

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # Its warning on binary files would reach the user.


def load(path: Path) -> bytes:
    """Return the bytes of a file, unpacked if they are gzipped."""
    data = path.read_bytes()
    if not data.startswith(b"\x1f\x8b"):
        return data
    unpacked = io.BytesIO()
    with gzip.open(io.BytesIO(data)) as stream:
        while chunk := stream.read(limits.MEGABYTE):
            unpacked.write(chunk)
            limits.check_size(unpacked.tell(), limits.UNPACKED_BYTES, "The unpacked file")
    return unpacked.getvalue()


def decode(data: bytes, encoding: str | None, *, is_html: bool = False) -> str:
    """Return the text of `data`, or refuse it as binary."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    if encoding:
        try:
            text = data.decode(encoding)
        except (LookupError, UnicodeError) as error:
            raise UnusableFileError(f"It cannot be read as {encoding!r} ({error}). Correct --encoding.") from error
    else:
        declared = EncodingDetector.find_declared_encoding(data, is_html=True) if is_html else None
        # Pages that declare Latin-1 mean Windows-1252, as browsers know.
        likely = ["utf-8", *([declared] if declared and declared != "iso-8859-1" else []), "windows-1252"]
        text = UnicodeDammit(data, user_encodings=likely).unicode_markup or ""
    sample = text[:_SAMPLE].rstrip("\0")
    if len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise UnusableFileError("It is binary, not text. If it is text after all, name its encoding with --encoding.")
    return text.lstrip("\ufeff").rstrip("\0\x1a")


def decode_document(data: bytes, encoding: str | None, *, is_html: bool = False) -> str:
    """Return the text of a file that holds one document."""
    limits.check_size(len(data), limits.MARKUP_BYTES, "The document")
    return decode(data, encoding, is_html=is_html)


def open_package(data: bytes) -> zipfile.ZipFile:
    """Open an Office file, which is a ZIP archive of XML parts."""
    package = zipfile.ZipFile(io.BytesIO(data))
    size = sum(part.file_size for part in package.infolist() if "/media/" not in part.filename)
    limits.check_size(size, limits.UNPACKED_BYTES, "The unpacked file")
    return package

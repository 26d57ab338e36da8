"""A file of any size as a stream of pieces. When the file grows, all pieces but the last stay the same."""

import codecs
import gzip
import io
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, cast

from kbuild.errors import UnusableFileError
from kbuild.read import limits
from kbuild.read.content import GZIP_SIGNATURE, OLE_SIGNATURE

_BLOCK_BYTES = 1 << 20
# Takes what has been read and a position, and gives the next place at which a piece may end, if it sees one.
FindCut = Callable[[bytearray, int], int | None]


@contextmanager
def opened(path: Path) -> Iterator[Callable[[int], bytes]]:
    """Give a function that reads on in a file: unpacked, as UTF-8 if it is UTF-16, and with "\\n" for bare "\\r"."""
    with ExitStack() as stack:
        stream: io.BufferedReader | gzip.GzipFile = stack.enter_context(path.open("rb"))
        if stream.peek(2).startswith(GZIP_SIGNATURE):
            stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
        if stream.peek(3).startswith(codecs.BOM_UTF8):
            stream.read(3)
        is_wide = stream.peek(2).startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        read = (
            codecs.EncodedFile(cast(BinaryIO, stream), "utf-8", "utf-16", "replace").read if is_wide else stream.read1
        )
        head = stream.peek(4096)
        is_old_mac = b"\n" not in head and head.count(b"\r") > 1 and not head.startswith(OLE_SIGNATURE)
        yield (lambda size: read(size).replace(b"\r", b"\n")) if is_old_mac else read


def pieces(path: Path, size: int, find_cut: FindCut) -> Iterator[bytes]:
    """Yield pieces of about `size` bytes. Damage raises `UnusableFileError`, after all that came before it."""
    held = bytearray()
    searched = size
    try:
        with opened(path) as read:
            while block := read(_BLOCK_BYTES):
                held += block
                while len(held) > searched + _BLOCK_BYTES:
                    if cut := find_cut(held, searched):
                        yield bytes(memoryview(held)[:cut])
                        del held[:cut]
                    searched = size if cut else len(held) - _BLOCK_BYTES // 2
                limits.check_size(len(held), limits.FILE_BYTES, "One message or line")
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        yield bytes(held)
        raise UnusableFileError("It is cut short or damaged, and was read up to there. Copy it again.") from error
    yield bytes(held)

"""Where the messages of an mbox begin."""

import re
from collections.abc import Iterator

PIECE_BYTES = 1_000_000

_HEADER_BLOCK = re.compile(rb"(?:[!-9;-~]+:.*(?:\n|\Z)(?:[ \t].*\n)*+)++")
_HEADER_NAME = re.compile(rb"(?m)^([!-9;-~]+):")
_USUAL_HEADERS = {b"from", b"to", b"date", b"subject", b"message-id", b"received", b"return-path", b"x-gm-thrid"}
_CLOCK = re.compile(rb"\d\d?:\d\d.* \d{4}\b|\d{4} \d\d?:\d\d")
_GIT_PATCH = re.compile(rb"From [0-9a-f]{40,64} Mon Sep 17 00:00:00 2001")
_QUOTED_FROM = re.compile(rb"\n>(>*From )")


def header_names(data: bytes | bytearray, start: int = 0) -> set[bytes]:
    """Return the names, in lower case, in the block of headers at `start`."""
    block = _HEADER_BLOCK.match(data, start)
    return set(_HEADER_NAME.findall(bytes(block[0]).lower())) if block else set()


def begins_mbox(data: bytes) -> bool:
    """Tell whether `data` opens with a separator line."""
    return data.startswith(b"From ") and _is_separator(data, 0)


def next_separator(data: bytes | bytearray, position: int) -> int | None:
    """Return where the first separator line after `position` starts."""
    while position := data.find(b"\nFrom ", position) + 1:
        # A patch is a message of its own only in a file of patches.
        if (not _GIT_PATCH.match(data, position) or _GIT_PATCH.match(data)) and _is_separator(data, position):
            return position
    return None


def split(piece: bytes) -> Iterator[tuple[str, bytes]]:
    """Yield the separator line and the content of each message."""
    piece = piece.lstrip()
    start = 0
    while start < len(piece):
        end = next_separator(piece, start) or len(piece)
        line, content = b"", piece[start:end]
        if content.startswith(b"From "):
            line, _, content = content.partition(b"\n")
        yield line.decode("latin-1").strip(), _QUOTED_FROM.sub(rb"\n\1", content) if b">From " in content else content
        start = end


def _is_separator(data: bytes | bytearray, start: int) -> bool:
    end = data.find(b"\n", start) + 1
    names = header_names(data, end) & _USUAL_HEADERS if end else set()
    is_dated = _CLOCK.search(data[start : min(end, start + 300)]) is not None
    if start and not data.endswith((b"\n\n", b"\n\r\n"), 0, start):
        # Some programs leave out the blank line, but a colon introduces a pasted message.
        return is_dated and len(names) > 2 and not data.endswith((b":\n", b":\r\n"), 0, start)
    return len(names) > 1 - is_dated and (is_dated or len(data[start:end].split()) <= 2)

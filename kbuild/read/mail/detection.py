"""Telling mail, mail logs and tables of links by how they begin. Their names say little: `mail.log.2`, `Inbox`."""

import re
import zlib
from pathlib import Path

from kbuild.errors import UnusableFileError
from kbuild.read.content import OLE_SIGNATURE, lines_of
from kbuild.read.folders import in_maildir
from kbuild.read.grids import grids_in
from kbuild.read.kinds import suffix_of
from kbuild.read.mail.link_columns import find_layout, names_ends, opens_links
from kbuild.read.mail.mbox import begins_mbox, header_names
from kbuild.read.mail.streams import opened
from kbuild.records.mail import EML, LINKS, LOG, MAIL_KINDS, MBOX, MSG

_HEAD_BYTES = 262_144
_LOG_LINE = re.compile(
    rb"(?m)^.{0,24}\d\d:\d\d:\d\d\S* .{0,100}?\b(?:postfix[\w.-]*/[\w/.-]+|amavis[\w-]*)(?:\[\d+\])?: "
)
_STAMPED_LINE = re.compile(rb"(?m)^.{0,24}\d\d:\d\d:\d\d")
_LOG_NAME = re.compile(r"(?i)(?:mail[._-]?(?:log|info)|postfix|amavis)")
_TRANSPORT_HEADERS = {b"message-id", b"received", b"return-path", b"mime-version", b"delivered-to"}
_TABLES = {"csv", "tsv", "tab", "xlsx", "xlsm"}
_NEVER = {"pdf", "docx", "xlsx", "html", "htm", "md", "json", "jsonl"}


def mail_kind(path: Path, given: str | None) -> str | None:
    """Return the file's kind if it is one of `MAIL_KINDS`. `given` is the user's word for it."""
    if given:
        return given if given in MAIL_KINDS else None
    suffix = suffix_of(path)
    if suffix in _NEVER:
        return None
    try:
        with opened(path) as read:
            head = read(_HEAD_BYTES)
    except (OSError, EOFError, zlib.error):
        return None  # The reader of documents names the cause.
    if head.startswith(OLE_SIGNATURE):
        return MSG if suffix == "msg" else None
    start = head.lstrip()
    if begins_mbox(start):
        return MBOX
    names = header_names(start)
    if (b"from" in names and (names & _TRANSPORT_HEADERS or in_maildir(path))) or (names and suffix == "eml"):
        return EML
    if _is_log(head, path.name):
        return LOG
    return LINKS if opens_links(lines_of(head[:8192].decode(errors="replace"))) else None


def holds_links(path: Path) -> bool:
    """Tell whether a table without prose is one of links that does not open so: under title rows, or in a workbook."""
    if suffix_of(path) not in _TABLES:
        return False
    try:
        return any(find_layout(grid, certain=True) for grid in grids_in(path, names_ends))
    except UnusableFileError:
        return False


def _is_log(head: bytes, name: str) -> bool:
    """A report that quotes a few lines of a log is no log."""
    if not (_LOG_NAME.match(name) or ((b"postfix" in head or b"amavis" in head) and _LOG_LINE.search(head))):
        return False
    return 2 * len(_STAMPED_LINE.findall(head)) > len(head.strip().split(b"\n"))

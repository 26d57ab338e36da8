"""Telling mail, mail logs and tables of links by how they begin. Their names say little: `mail.log.2`, `Inbox`."""

import re
import zlib
from pathlib import Path

from kbuild.read.mail.link_columns import find_layout
from kbuild.read.mail.mbox import begins_mbox, header_names
from kbuild.read.mail.streams import opened
from kbuild.records.mail import EML, LINKS, LOG, MAIL_KINDS, MBOX, MSG

_HEAD_BYTES = 262_144
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_LOG_LINE = re.compile(
    rb"(?m)^.{0,24}\d\d:\d\d:\d\d\S* .{0,100}?\b(?:postfix[\w.-]*/[\w/.-]+|amavis[\w-]*)(?:\[\d+\])?: "
)
_STAMPED_LINE = re.compile(rb"(?m)^.{0,24}\d\d:\d\d:\d\d")
_LOG_NAME = re.compile(r"(?i)(?:mail[._-]?(?:log|info)|postfix|amavis)")
_TRANSPORT_HEADERS = {b"message-id", b"received", b"return-path", b"mime-version", b"delivered-to"}
_NEVER = {".pdf", ".docx", ".xlsx", ".html", ".htm", ".md", ".json", ".jsonl"}


def mail_kind(path: Path, given: str | None) -> str | None:
    """Return the file's kind if it is one of `MAIL_KINDS`. `given` is the user's word for it."""
    if given:
        return given if given in MAIL_KINDS else None
    suffix = Path(path.name.lower().removesuffix(".gz") or "_").suffix
    if suffix in _NEVER:
        return None
    try:
        with opened(path) as read:
            head = read(_HEAD_BYTES)
    except (OSError, EOFError, zlib.error):
        return None  # The reader of documents names the cause.
    if head.startswith(_OLE_SIGNATURE):
        return MSG if suffix == ".msg" else None
    start = head.lstrip()
    if begins_mbox(start):
        return MBOX
    names = header_names(start)
    in_maildir = path.parent.name in ("cur", "new")
    if (b"from" in names and (names & _TRANSPORT_HEADERS or in_maildir)) or (names and suffix == ".eml"):
        return EML
    if _is_log(head, path.name):
        return LOG
    return LINKS if find_layout(head[:8192].decode(errors="replace"), certain=True) else None


def _is_log(head: bytes, name: str) -> bool:
    """A report that quotes a few lines of a log is no log."""
    if not (_LOG_NAME.match(name) or ((b"postfix" in head or b"amavis" in head) and _LOG_LINE.search(head))):
        return False
    return 2 * len(_STAMPED_LINE.findall(head)) > len(head.strip().split(b"\n"))

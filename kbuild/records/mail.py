"""Mail, as read and as linked."""

import re
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from kbuild.records.texts import Text

if TYPE_CHECKING:
    import polars as pl

MBOX, EML, MSG, LOG, LINKS = MAIL_KINDS = ("mbox", "eml", "msg", "maillog", "links")
PERSON, LIST, ROBOT = ROLES = ("person", "list", "robot")
INTERNAL, EXTERNAL = "internal", "external"
BOUNCE, AUTO_REPLY, GENERATED, SPAM = "bounce", "auto-reply", "generated", "spam"

_SUBJECT_PREFIX = re.compile(
    r"(?i)\s*(?:\[[^\]]{1,40}\]|(re|aw|sv|vs|antw|odp|res|回复|答复|fwd?|wg|tr)(?:\[\d+\])? ?[:：])"
)


class Party(Struct, frozen=True):
    address: str  # in lower case; without an "@" it is an opaque identity, such as an Exchange name
    name: str = ""
    field: str = ""  # of a recipient: to, cc or bcc


class Message(Struct, kw_only=True):
    """One copy of a message. It refers to others by their ids alone; linking resolves them."""

    message_id: str  # or a hash of the content
    author: Party | None
    sender: str = ""  # the address in From, which a list may have replaced
    recipients: list[Party] = []
    subject: str = ""
    sent: str | None = None  # ISO 8601, with the author's offset
    parent: str | None = None  # as well-formed headers name it
    ancestors: list[str] = []  # nearest first; also ids that lack their brackets
    mailing_list: str = ""  # its posting address
    automatic: str = ""  # BOUNCE, AUTO_REPLY, GENERATED or SPAM
    labels: list[str] = []
    text: str = ""  # the author's own words, tidy
    attachments: list[Text] = []


class Letter(NamedTuple):
    """A message before its text and attachments are worked out."""

    message: Message
    body: str
    files: list[tuple[str, bytes]]
    problems: list[str]


class MailReading(Struct, kw_only=True):
    messages: list[Message]
    problems: list[str] = []


@dataclass(frozen=True)
class Mail:
    """All that the sources' mail, logs and tables of links hold."""

    messages: "pl.DataFrame"  # one row a distinct message, with its document's `id` and its place in its thread
    attachments: "pl.DataFrame"  # the ids of a document and its message, as `start` and `end`
    transactions: "pl.DataFrame"  # `time`, `offset`, `message_id`, `sender`, `recipient`, `local`
    links: "pl.DataFrame"  # `start`, `end`, `weight`, `count`, `first`, `last`


def bare_subject(subject: str) -> tuple[str, bool]:
    """The subject without list tags and prefixes such as "Re:", and whether it had such a prefix."""
    start, prefixed = 0, False
    while found := _SUBJECT_PREFIX.match(subject, start):
        start, prefixed = found.end(), prefixed or bool(found[1])
    return subject[start:].strip(), prefixed

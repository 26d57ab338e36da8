"""What the headers say of a message: who really wrote it, to whom, when, and in answer to what."""

import hashlib
import re
from datetime import datetime

from kbuild.read import limits
from kbuild.read.mail.headers import Headers, bare_ids, header_text, message_ids, moment, parties
from kbuild.records.mail import AUTO_REPLY, BOUNCE, GENERATED, SPAM, Message, Party

_POSTING_ADDRESS = re.compile(r"(?i)(?:mailto:|^list |^<?)([^\s<>:?;,]+@[^\s<>?;,]+)")
_VIA = re.compile(r"(?i)['\"]?\s+\(?via\s+(.+?)\)?$")
_BOUNCER = re.compile(r"(?:mailer-daemon|mail-daemon|microsoftexchange[0-9a-f]{32})(?:@|$)")
_AWAY = re.compile(r"(?i)(?:automatic reply|auto(?:matic)?[- ]?(?:reply|response)|out of (?:the )?office(?: \w+)?) ?:")
_SEPARATOR_TIME = re.compile(r"([A-Z][a-z]{2}) +(\d\d?) (\d\d:\d\d(?::\d\d)?)(?: ([+-]\d{4}|[A-Z]{3,4}))? (\d{4})")
_MOST_ANCESTORS = 20


def describe(headers: Headers, body: str, separator: str = "") -> Message:
    """Return all of a message but its text and attachments. `separator` is its first line in an mbox."""
    sender = next(iter(parties(headers.get("from") or headers.get("sender", ""))), None)
    mailing_list = _posting_address(headers, sender)
    recipients = [party for field in ("to", "cc", "bcc") for party in parties(headers.get(field, ""), field)]
    subject = header_text(headers.get("subject", ""))
    sent = _time(headers, separator)
    own_id = next(iter(message_ids(headers.get("message-id", ""))), headers.get("message-id", "").strip("<> "))
    if not own_id:
        content = (sender, recipients, subject, headers.get("date"), body.split())
        own_id = "sha256:" + hashlib.sha256(repr(content).encode(errors="replace")).hexdigest()[:32]
    answered, earlier = headers.get("in-reply-to", ""), headers.get("references", "")
    parents = message_ids(answered) or message_ids(earlier)[-1:]
    ancestors = [*(message_ids(answered) or bare_ids(answered))[:1], *(message_ids(earlier) or bare_ids(earlier))[::-1]]
    ancestors = [_limited(other) for other in dict.fromkeys(ancestors) if other != own_id]
    return Message(
        message_id=_limited(own_id),
        author=_real_author(headers, sender) if sender and sender.address == mailing_list else sender,
        sender=sender.address if sender else "",
        recipients=recipients,
        subject=subject,
        sent=sent.isoformat() if sent else None,
        parent=_limited(parents[0]) if parents else None,
        ancestors=ancestors[:_MOST_ANCESTORS] + ancestors[_MOST_ANCESTORS:][-1:],
        mailing_list=mailing_list,
        automatic=_automatic(headers, sender, subject, mailing_list),
        labels=[label.strip('" ') for label in header_text(headers.get("x-gmail-labels", "")).split(",") if label],
    )


def _limited(key: str) -> str:
    return key[: limits.FIELD_CHARACTERS]


def _posting_address(headers: Headers, sender: Party | None) -> str:
    for name in ("list-post", "mailing-list", "x-mailing-list", "x-beenthere"):
        if name in headers and (found := _POSTING_ADDRESS.search(headers[name])):
            return _limited(found[1].lower())
    if sender and (via := _VIA.search(sender.name)):
        # An archive keeps no list headers, but "Ada via Gardeners <gardeners@...>" speaks for itself.
        letters = [re.sub(r"\W", "", name.lower()) for name in (via[1], sender.address.partition("@")[0])]
        if letters[0] == letters[1] or "list-id" in headers or "x-original-from" in headers:
            return sender.address
    return ""


def _real_author(headers: Headers, sender: Party) -> Party:
    """The list has put its own address in From."""
    name = _VIA.sub("", sender.name).strip("'\"")
    was_rewritten = name != sender.name

    def others(header: str) -> list[Party]:
        return [
            party
            for party in parties(headers.get(header, ""))
            if "@" in party.address and party.address != sender.address
        ]

    replies, copies = others("reply-to"), others("cc")
    candidates = [
        *others("x-original-from"),
        *others("x-original-sender"),
        *(party for party in (*replies, *copies) if name and party.name == name),
        *replies,
        *others("x-mailfrom"),
        *(party for party in copies[-1:] if was_rewritten and not party.name),
    ]
    if candidates:
        return Party(candidates[0].address, candidates[0].name or name)
    return Party(name.lower(), name) if was_rewritten and name else sender


def _time(headers: Headers, separator: str) -> datetime | None:
    time = moment(headers.get("date", "")) or moment(headers.get("received", "").rpartition(";")[2].strip())
    if not time and (found := _SEPARATOR_TIME.search(separator)):
        month, day, clock, zone, year = found.groups("")
        return moment(f"{day} {month} {year} {clock} {zone}")
    return time


def _automatic(headers: Headers, sender: Party | None, subject: str, mailing_list: str) -> str:
    submitted = headers.get("auto-submitted", "no").lower()
    precedence = headers.get("precedence", "").lower()
    content_type = headers.get("content-type", "").lower()
    if (
        "delivery-status" in content_type
        or "x-failed-recipients" in headers
        or (sender and _BOUNCER.match(sender.address))
    ):
        return BOUNCE
    if (
        submitted.startswith("auto-replied")
        or precedence == "auto_reply"
        or "disposition-notification" in content_type
        or headers.keys() & {"x-autoreply", "x-autorespond"}
        or _AWAY.match(subject)
    ):
        return AUTO_REPLY
    if "Spam" in headers.get("x-gmail-labels", "").split(","):
        return SPAM
    is_bulk = not mailing_list and (precedence in ("bulk", "junk") or "list-unsubscribe" in headers)
    return GENERATED if is_bulk or not submitted.startswith("no") else ""

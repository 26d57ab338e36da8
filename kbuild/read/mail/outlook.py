"""Outlook's .msg files."""

import io
from email.utils import format_datetime

from oxmsg import Message as OutlookMessage
from oxmsg.properties import Properties

from kbuild.errors import UnusableFileError
from kbuild.read.mail.envelope import describe
from kbuild.read.mail.headers import Headers, header_text, parse_headers
from kbuild.read.mail.letters import html_text, is_readable
from kbuild.records.mail import Letter

# MAPI properties. Of each list the first that is set counts, so an SMTP address comes before an Exchange name.
_AUTHOR_NAME, _AUTHOR_ADDRESS = (0x0042, 0x0C1A), (0x5D02, 0x5D01, 0x0065, 0x0C1F)
_RECIPIENT_NAME, _RECIPIENT_ADDRESS = (0x3001,), (0x39FE, 0x3003)
_HEADERS = {"subject": 0x0037, "message-id": 0x1035, "in-reply-to": 0x1042, "references": 0x1039}
_TRANSPORT_HEADERS, _RECIPIENT_TYPE, _DELIVERY_TIME, _RTF_BODY = 0x007D, 0x0C15, 0x0E06, 0x1009
_FIELDS = {1: "to", 2: "cc", 3: "bcc"}


def read_outlook(data: bytes) -> Letter:
    """Mail that came from the Internet keeps its headers; for other mail they are made from its properties."""
    try:
        item = OutlookMessage.load(io.BytesIO(data))
        headers = _own_headers(item) | parse_headers(_first(item.properties, (_TRANSPORT_HEADERS,)).encode())
        body = (item.body or "").rstrip("\0").replace("\r\n", "\n") or html_text(item.html_body or "")
        named = ((header_text(file.file_name or ""), file) for file in item.attachments)
        files = [(name, file.file_bytes or b"") for name, file in named if is_readable(name)]
        is_rtf = not body and item.properties.binary_prop_value(_RTF_BODY)
    except Exception as error:  # The library raises errors of any type on damaged input.
        raise UnusableFileError("It is damaged, or is not an Outlook message. Save it again.") from error
    problems = ["The body is in RTF only, and was skipped. Save the message as .eml."] if is_rtf else []
    return Letter(describe(headers, body), body, files, problems)


def _own_headers(item: OutlookMessage) -> Headers:
    properties = item.properties
    headers = {name: _first(properties, (code,)) for name, code in _HEADERS.items()}
    headers["from"] = _mailbox(properties, _AUTHOR_NAME, _AUTHOR_ADDRESS)
    if time := item.sent_date or properties.date_prop_value(_DELIVERY_TIME):
        headers["date"] = format_datetime(time)
    for recipient in item.recipients:
        field = _FIELDS.get((recipient.properties.int_prop_value(_RECIPIENT_TYPE) or 1) & 3, "to")
        mailbox = _mailbox(recipient.properties, _RECIPIENT_NAME, _RECIPIENT_ADDRESS)
        headers[field] = f"{headers.get(field, '')}{mailbox}; "
    return headers


def _mailbox(properties: Properties, name_codes: tuple[int, ...], address_codes: tuple[int, ...]) -> str:
    name, address = _first(properties, name_codes).replace('"', ""), _first(properties, address_codes)
    return f'"{name}" <{address}>'


def _first(properties: Properties, codes: tuple[int, ...]) -> str:
    values = ((properties.str_prop_value(code) or "").rstrip("\0") for code in codes)
    return next(filter(None, values), "")

"""Messages in Internet format: their headers, their body as plain text, and their attached files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from fast_mail_parser import MimeStructureError, ParseError, PyLazyMimePart, parse_email_tree

from kbuild.errors import UnusableFileError
from kbuild.read import kinds, limits
from kbuild.read.mail import mbox
from kbuild.read.mail.envelope import describe
from kbuild.read.mail.headers import decode_bytes, header_text, is_known, parse_headers, unknown_charsets
from kbuild.records.mail import BOUNCE, MBOX, MSG, Letter

_CHARSET = re.compile(r"(?i)charset\s*=\s*[\"']?([^\s\"';]+)")
_FLOWED_BREAK = re.compile(r"(?m)^(?!>|-- $)(.*\S) \n(?![>\s]|-- $)")
_QUOTED_OR_SIGNED = (
    "//blockquote|//pre[code]|//*[contains(@class,'gmail_attr') or contains(@class,'gmail_signature')"
    " or contains(@class,'moz-cite-prefix') or contains(@class,'moz-signature') or contains(@class,'yahoo_quoted')"
    " or @id='Signature' or @id='signature']"
)
_DELETED_IN_THUNDERBIRD = 0x0008
_DAMAGED = "A part of the body is damaged, and was skipped. Export the mail again."
_TOO_DEEP = "The parts of the body nest more than 256 deep, and were skipped. Save the message as text."


@dataclass
class _Content:
    bodies: list[str] = field(default_factory=list)
    files: list[tuple[str, bytes]] = field(default_factory=list)
    enclosed: list[bytes] = field(default_factory=list)
    charsets: set[str] = field(default_factory=set)
    problems: set[str] = field(default_factory=set)


def read_letters(piece: bytes, kind: str) -> Iterator[Letter]:
    """Yield the messages in a piece of an mbox, or in a file of one message. Attached messages count as well."""
    if kind == MSG:
        from kbuild.read.mail.outlook import read_outlook

        yield read_outlook(piece)
    else:
        for separator, raw in mbox.split(piece) if kind == MBOX else [("", piece.lstrip())]:
            yield from _letters(raw, separator, 0)


def is_readable(file_name: str) -> bool:
    """Tell whether an attachment's name is that of a document."""
    suffix = file_name.lower().rpartition(".")[2]
    return "." in file_name and any(suffix in kind.suffixes.split() for kind in kinds.REGISTRY.values())


def html_text(markup: str) -> str:
    """Return the text of an HTML body, without what its tags mark as quoted or as a signature."""
    from kbuild.read.markup import drop, parse, text_of

    tree = parse(markup)
    drop(tree.xpath(_QUOTED_OR_SIGNED))
    return text_of(tree)


def _letters(raw: bytes, separator: str, depth: int) -> Iterator[Letter]:
    headers = parse_headers(raw)
    status = headers.get("x-mozilla-status", "")
    if not headers or (status and re.fullmatch("[0-9a-fA-F]{4}", status) and int(status, 16) & _DELETED_IN_THUNDERBIRD):
        return
    content = _Content(charsets=unknown_charsets(headers))
    try:
        limits.check_size(len(raw), limits.MESSAGE_BYTES, "A message, of which only the headers were read,")
        _collect(parse_email_tree(raw, mode="lazy"), content, headers.get("content-type", ""))
    except UnusableFileError as error:
        content.problems.add(str(error))
    except ParseError as error:
        content.problems.add(_TOO_DEEP if isinstance(error, MimeStructureError) and "nest" in str(error) else _DAMAGED)
    body = "\n\n".join(content.bodies)
    if len(body) > limits.TEXT_CHARACTERS:
        content.problems.add(f"The body was cut at the limit of {limits.TEXT_CHARACTERS:,} characters.")
        body = body[: limits.TEXT_CHARACTERS]
    if content.enclosed and depth == limits.ENCLOSED_NESTING:
        content.problems.add(
            f"Messages attached more than {limits.ENCLOSED_NESTING} deep were skipped. Save them apart."
        )
    message = describe(headers, body, separator)
    problems = [f"The charset {name[:40]!r} is unknown, so it was guessed." for name in sorted(content.charsets)]
    yield Letter(message, body, content.files, [*problems, *sorted(content.problems)])
    if message.automatic != BOUNCE and depth < limits.ENCLOSED_NESTING:
        for enclosed in content.enclosed:
            yield from _letters(enclosed.lstrip(), "", depth + 1)


def _collect(part: PyLazyMimePart, content: _Content, declared: str | None = None) -> None:
    """`declared` is the part's Content-Type, if that is already known."""
    try:
        if part.is_message or part.filename.lower().endswith(".eml"):
            content.enclosed.append(part.content or b"")
        elif part.content_type == "multipart/alternative":
            _collect_best(part.children, content)
        elif part.children:
            for child in part.children:
                _collect(child, content)
        elif part.filename or part.disposition == "attachment":
            if is_readable(name := header_text(part.filename)):
                content.files.append((name, part.content or b""))
        elif part.content_type in ("text/plain", "text/html"):
            if declared is None:
                declared = next(
                    (values[0] for name, values in part.headers.items() if name.lower() == "content-type"), ""
                )
            content.bodies.append(_text(part, declared, content))
    except (ParseError, UnusableFileError):
        content.problems.add(_DAMAGED)


def _collect_best(alternatives: list[PyLazyMimePart], content: _Content) -> None:
    """Plain text is best, unless it is empty. Some programs put attachments inside the other alternative."""
    before = len(content.bodies)
    for part in sorted(alternatives, key=lambda part: part.content_type != "text/plain"):
        chosen = len(content.bodies) if "".join(content.bodies[before:]).strip() else None
        if chosen is None or part.children:
            _collect(part, content)
            content.bodies[:] = content.bodies[:chosen]


def _text(part: PyLazyMimePart, declared: str, content: _Content) -> str:
    charset = found[1] if (found := _CHARSET.search(declared)) else ""
    if charset and not is_known(charset):
        content.charsets.add(charset)
    text = decode_bytes(part.content or b"", charset)
    text = text.replace("\r\n", "\n") if "\r" in text else text
    if part.content_type == "text/html":
        return html_text(text)
    if "flowed" in declared.lower():
        return _FLOWED_BREAK.sub(r"\1" if "delsp=yes" in declared.lower().replace('"', "") else r"\1 ", text)
    return text

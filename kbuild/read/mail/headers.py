"""The values of headers: text, addresses, message ids and times. Each gives what it can, and none fails."""

import binascii
import re
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from functools import lru_cache

from kbuild.read import limits
from kbuild.read.content import codec_of, to_text
from kbuild.read.layout import one_line
from kbuild.records.mail import Party
from kbuild.records.mentions import word_set

Headers = dict[str, str]  # by name in lower case: unfolded, but with encoded words as they came

_WANTED = word_set(
    "from to cc bcc reply-to sender subject date message-id in-reply-to references received content-type precedence "
    "auto-submitted list-post list-id list-unsubscribe mailing-list x-beenthere x-mailing-list x-original-from "
    "x-original-sender x-mailfrom x-gmail-labels x-autoreply x-autorespond x-failed-recipients x-mozilla-status"
)
_HEADER = re.compile(r"\n([\w-]+)[ \t]*:(.*(?:\n[ \t].*)*)")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_ENCODED = r"=\?([^?\s]+)\?([bBqQ])\?([^?]*)\?="
_ENCODED_WORD, _ENCODED_RUN = (
    re.compile(_ENCODED),
    re.compile(rf"{_ENCODED}(?:\s*=\?\1\?[bBqQ]\?[^?]*\?=)*(?:\s+(?==\?))?"),
)
_TOKEN = re.compile(
    r'"(?:[^"\\]|\\.)*+"|<[^<>]*+>|(?i:/o=)[^,;<>]*+|\((?:[^()]|\([^()]*+\))*+\)|=\?[^?\s]+\?.\?[^?]*+\?=|[,;:]|[^\s,;:<("]++'
)
_SPELLED_OUT = re.compile(r"(?:^|(?<=<))([^\s<>@]+) (?:at|en) ([\w-]+(?:\.[\w-]+)+)(?=>| \(|$)")
_WRAPPED_EXCHANGE_NAME = re.compile(r"imceaex-(_o=[^@]+)@.*")
_MESSAGE_ID = re.compile(r"<([^<>]+)>")
_FIRST_YEAR, _LAST_YEAR = 1971, 2100


def parse_headers(raw: bytes) -> Headers:
    """Return the headers that kbuild uses. Recipients add up; of any other repeated header the first counts."""
    end = _BLANK_LINE.search(raw)
    values: dict[str, list[str]] = {}
    for spelled, value in _HEADER.findall("\n" + raw[: end.start() if end else None].decode("latin-1")):
        name = spelled.lower()
        if name in _WANTED and (name not in values or name in ("to", "cc", "bcc")):
            text = " ".join((value if value.isascii() else decode_bytes(value.encode("latin-1"))).split())
            values.setdefault(name, []).append(text)
    return {name: ", ".join(texts) for name, texts in values.items()}


def decode_bytes(data: bytes, charset: str = "") -> str:
    """Return the text of bytes whose charset may be missing, unknown or wrong."""
    return to_text(data, charset or "utf-8", "utf-8")


@lru_cache(maxsize=256)
def is_known(charset: str) -> bool:
    """Tell whether text in this charset can be decoded as declared."""
    with suppress(LookupError, ValueError):
        b"a".decode(codec_of(charset), "replace")
        return True
    return False


def unknown_charsets(headers: Headers) -> set[str]:
    """Return the charsets of encoded words that had to be guessed."""
    values = (value for value in headers.values() if "=?" in value)
    return {word[0] for value in values for word in _ENCODED_WORD.findall(value) if not is_known(word[0].split("*")[0])}


def header_text(value: str) -> str:
    """Return a header's value as one clean line of text."""
    value = value[: 8 * limits.FIELD_CHARACTERS]
    return one_line(_ENCODED_RUN.sub(_decode_run, value) if "=?" in value else value)[: limits.FIELD_CHARACTERS]


def _decode_run(run: re.Match[str]) -> str:
    """Words are joined as bytes, since programs split them in the middle of a character."""
    data = b""
    for _, method, content in _ENCODED_WORD.findall(run[0]):
        with suppress(ValueError):
            encoded = content.encode()
            data += binascii.a2b_qp(encoded, header=True) if method in "qQ" else binascii.a2b_base64(encoded + b"==")
    return decode_bytes(data, run[1].split("*")[0])


@lru_cache(maxsize=4096)
def parties(value: str, field: str = "") -> tuple[Party, ...]:
    """Return everyone in a list of addresses. It is split before names are decoded, so a comma in a name is safe."""
    found: list[Party] = []
    words: list[str] = []
    surname: list[str] = []  # of an unquoted "Byrne, Ada <ada@example.org>"
    for token in (*_TOKEN.findall(_SPELLED_OUT.sub(r"\1@\2", value[: 200 * limits.RECIPIENTS])), ";"):
        if token == ":":
            words = []  # the name of a group
        elif token in ",;":
            address, name = _mailbox(words)
            if address:
                found.append(Party(address, ", ".join([*surname, name]) if name else "", field))
            elif name and token == ";":
                name = ", ".join([*surname, name])
                found += [] if "undisclosed" in name.lower() else [Party(name.lower(), name, field)]
            words, surname = [], [name] if name and not address and token == "," else []
        elif token[0] == "<" and any(word[0] == "<" for word in words):
            found += parties(" ".join(words), field)  # a missing comma
            words = [token]
        else:
            words.append(token)
    return tuple(found)


def _mailbox(words: list[str]) -> tuple[str, str]:
    """Return the address and the name in the tokens of one entry."""
    candidates = [word for word in words if word[0] == "<"] or [
        word for word in words if word[0] not in '("' and ("@" in word[1:] or word.lower().startswith("/o="))
    ]
    spelled = candidates[-1] if candidates else ""
    phrase = [word for word in words if word != spelled]
    name = " ".join(word for word in phrase if word[0] != "(") or " ".join(word[1:-1] for word in phrase)
    name = header_text(name.replace('"', "").replace("\\", "")).strip("'\" ")
    address = one_line(spelled).strip("<>' ").lower().removeprefix("mailto:")[: limits.FIELD_CHARACTERS]
    if wrapped := _WRAPPED_EXCHANGE_NAME.fullmatch(address):
        address = re.sub(r"\+([0-9a-f]{2})", lambda code: chr(int(code[1], 16)), wrapped[1].replace("_", "/"))
    if "@" not in address and re.fullmatch(r"[^\s@]+@[^\s@]+\.\w+", name):
        address = name.lower()
    return address, "" if "@" in name and " " not in name else name


def message_ids(value: str) -> list[str]:
    """Return the ids in a header, without their brackets. Folding may have put a space inside one."""
    return _MESSAGE_ID.findall(value.replace(" ", ""))


def bare_ids(value: str) -> list[str]:
    """Return the ids in a header that has nothing else, not even the brackets that the standard asks for."""
    return [word for word in value.split() if "@" in word] if value.count(" ") == value.count("@") - 1 else []


def moment(value: str) -> datetime | None:
    """Return the time that `value` spells, in UTC if it gives no offset."""
    try:
        time = (datetime.fromisoformat if value[4:5] == "-" else parsedate_to_datetime)(value[:100])
    except (ValueError, OverflowError, IndexError):
        return None
    if not _FIRST_YEAR <= time.year <= _LAST_YEAR:
        return None
    return time if time.tzinfo and not time.microsecond else time.replace(microsecond=0, tzinfo=time.tzinfo or UTC)

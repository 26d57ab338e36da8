"""Plain text as people lay it out, turned into one line a paragraph."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import pairwise

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\u2060\ufeff\ufffe\uffff\ud800-\udfff]"
)
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_LINE_END = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_ODD_SPACE = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BULLET = re.compile(r"(?:[•◦▪‣●■]|[-*+–·]\s)")
_NUMBERED = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s")
_RULE = re.compile(r"[-=_*~#+|: ]{3,}")
_COLUMN_GAP = re.compile(r"[^\s.!?:;\"'”](?: {3,}\S| {2}[\d(-].*\S {2}\S)|\S\t+\S|^\|")
_SENTENCE_END = re.compile(r"[.!?:…][\"'”’)\]]*$")
_LEADS_ON = re.compile(r"(?i)(?:,|\b(?:the|an|of|to|in|on|at|by|for|from|with|and|or|that|its|is|was|said)|(?-i: a))$")
_OPENER = re.compile(r"(?:The|A|An|It|In|On|At|We|I|This|These|There|He|She|They|Our|When|After|If) ")

_NARROWEST, _WIDEST = 20, 200  # the widths at which text is wrapped
_FULL = 0.85  # of the width: proportional type and hand wrapping leave a ragged edge


def clean(text: str) -> str:
    """Return `text` in NFC, with plain line ends and spaces, and without control or invisible characters."""
    if text.isascii() and text.replace("\n", " ").isprintable():
        return text
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", _COLOUR_CODE.sub("", text).replace("\xad\n", "")))
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), _ODD_SPACE.sub(" ", text))
    return unicodedata.normalize("NFC", text)


def one_line(text: str) -> str:
    """Return `text` clean, with single spaces for all white space."""
    return " ".join(clean(text).split())


def join_paragraphs(paragraphs: Iterable[str]) -> str:
    """Return the tidy text of paragraphs whose bounds are known."""
    return "\n\n".join(filter(None, map(one_line, paragraphs)))


def ends_sentence(line: str) -> bool:
    """Tell whether `line` ends in closing punctuation."""
    return _SENTENCE_END.search(line[-6:]) is not None


def leads_on(line: str) -> bool:
    """Tell whether `line` ends in a comma or a word that cannot end a sentence."""
    return _LEADS_ON.search(line[-6:]) is not None


def starts_item(line: str, above: str) -> bool:
    """Tell whether `line` opens a list item, rather than happening to start with a dash or a number."""
    if _BULLET.match(line):
        return line[0] not in "-–" or ends_sentence(above) or _BULLET.match(above) is not None
    return _NUMBERED.match(line) is not None and (ends_sentence(above) or _NUMBERED.match(above) is not None)


def tidy(text: str) -> str:
    """Return `text` with one line a paragraph and a blank line between paragraphs.

    Hard-wrapped lines are joined. Headings, list items, sign-offs and table rows stay paragraphs of their own.

    >>> tidy("The ferry left the harbour an hour\\nlate.\\n    Nobody minded.")
    'The ferry left the harbour an hour late.\\n\\nNobody minded.'
    """
    text = clean(text)
    raw = text.split("\n")
    lines = [line.strip() for line in raw]
    width = _wrap_width(lines)
    paragraphs: list[str] = []
    parts: list[str] = []
    above, above_is_row = "", False
    for number, line in enumerate(lines):
        if line and not line[0].isalnum() and _RULE.fullmatch(line):
            line = ""
        is_row = ("  " in line or "\t" in line or "|" in line) and _COLUMN_GAP.search(line) is not None
        if (
            above
            and line
            and not (is_row or above_is_row)
            and ((raw[number][0] not in " \t" and _runs_on(above, line)) or _continues(raw, number, parts, width))
        ):
            parts.append(line if splits_word(above, line) else " " + line)
        else:
            if parts:
                paragraphs.append(" ".join("".join(parts).split()))
            parts = [line] if line else []
        above, above_is_row = line, is_row
    if parts:
        paragraphs.append(" ".join("".join(parts).split()))
    return "\n\n".join(paragraphs)


def splits_word(above: str, line: str) -> bool:
    """Tell whether the hyphen that ends `above` stands inside a word."""
    return above[-1] == "-" and above[-2:-1].isalnum() and not line.startswith(("and ", "or "))


def _runs_on(above: str, line: str) -> bool:
    """The plain case: a line of some length breaks off, and the next goes on in lower case."""
    return line[0].islower() and len(above) >= _NARROWEST and above[-1] not in '.!?:"”' and ")" not in line[:4]


def _wrap_width(lines: list[str]) -> int:
    """Return the width at which the text was wrapped, or 0 if nothing shows that it was."""
    pairs = [(above, line) for above, line in pairwise(lines) if line and _NARROWEST <= len(above) <= _WIDEST]
    broken = [len(above) for above, line in pairs if line[0].islower() and above[-1].isalnum()]
    if len(broken) < 3:
        broken += [len(above) for above, line in pairs if _breaks_off(above, line)]
    return sorted(broken)[len(broken) * 3 // 4] if broken else 0


def _breaks_off(above: str, line: str) -> bool:
    """Tell whether a sentence seems to go on, though no lower-case letter shows it."""
    if leads_on(above):
        return True
    return (
        len(above) >= max(50, len(line) - 10)
        and not ends_sentence(above)
        and ends_sentence(line)
        and not _OPENER.match(line)
    )


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs())


def _continues(raw: list[str], number: int, parts: list[str], width: int) -> bool:
    """Tell by the layout whether line `number` belongs to the paragraph that has `parts` so far."""
    above, line = raw[number - 1].strip(), raw[number].strip()
    indent, above_indent = _indent(raw[number]), _indent(raw[number - 1])
    in_item = _BULLET.match(parts[0]) or _NUMBERED.match(parts[0])
    if indent > above_indent and not (in_item and len(parts) == 1):
        return _runs_on(above, line) and len(parts) == 1 and len(above) > _FULL * width  # a hanging indent
    if _runs_on(above, line) and (
        len(parts) > 1 or in_item or indent == _margin(raw, number) or len(above) > _FULL * width
    ):
        return True
    if not width or starts_item(line, above) or (in_item and starts_item(line, parts[0])):
        return False
    if leads_on(above) and len(above) >= _NARROWEST and indent <= above_indent and above[-1] != ",":
        return True
    if indent and len(parts) == 1 and not in_item and _margin(raw, number) < indent:
        return False  # two first lines in a row
    if line.isalpha() and ends_sentence(above) and not "".join(raw[number + 1 : number + 2]).strip():
        return False  # a sign-off
    if _FULL * width < len(above) + 1 + len(line.split(None, 1)[0]) and len(above) <= 1.5 * width:
        return True
    # Where indentation opens paragraphs, a line without it goes on from a short first line, as after a dateline.
    return (
        indent == 0
        and len(parts) == 1
        and len(above) >= _NARROWEST / 2
        and not (_OPENER.match(line) or above.isupper())
        and _indents_paragraphs(raw, number)
    )


def _block_around(raw: list[str], number: int) -> list[str]:
    """Return the nearby lines that no blank line parts from line `number`."""
    start = end = number
    while start > max(0, number - 12) and raw[start - 1].strip():
        start -= 1
    while end < min(len(raw), number + 12) and raw[end].strip():
        end += 1
    return raw[start:end]


def _margin(raw: list[str], number: int) -> int:
    return min(map(_indent, _block_around(raw, number)))


def _indents_paragraphs(raw: list[str], number: int) -> bool:
    return any(
        line[:1] in (" ", "\t") and line.strip() and not _BULLET.match(line.lstrip())
        for line in raw[number - 1 : number + 12]
    )

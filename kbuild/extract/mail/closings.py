"""How a message opens and closes: greetings, sign-offs, signatures and disclaimers."""

import re
from itertools import dropwhile

from kbuild.records.spelling import name_words

_GREETING = re.compile(
    r"(?i:hi|hello|hallo|hey|dear|greetings|good (?:morning|afternoon|evening|day))\b"
    r"(?:[^,.!:?]{0,40}[,!:]+(?:\s+[\w'-]+[,.!:]$)?|(?: [\w'-]+){0,2}\.|[ \w'.-]{0,30}$)\s*"
    r"|(?:[A-Z][\w'-]+)(?:(?: and| &|,)? [A-Z][\w'-]+){0,2} ?[,:-]$"
)
_THANKS = re.compile(
    r"(?i:(?:\w+[,.!]? )??(?:thanks|thank you)(?:,? (?:all|again|a lot|very much|so much))*"
    r"(?: for (?:the|your)(?: \w+)? (?:repl\w+|responses?|answers?|help|info\w*|suggestions?|advice|feedback|tips?))?)"
    r"(?:,? [A-Z][a-z]+(?: and [A-Z][a-z]+)?[.,!]+|[.!]+|,? [A-Z][a-z]+$)(?:\s+|$)"
)
_SIGN_OFF = re.compile(
    r"(?i)\W{0,3}(?:(?:with|and|&|my|all|the|very|many|much|best|kind|kindest|warm|warmest|yours)[ ,]+)*"
    r"(?:regards?|rgds|wishes|best|cheers|sincerely|yours|truly|respectfully|cordially|greetings|thanks?|thx|thank you"
    r"|br|hth|hope (?:this|that) helps|tia|v/r|take care|good luck"
    r"|cordialement|saludos|mit freundlichen gr\w+|(?:viele|beste) gr\w+)"
    r"(?:[ ,]+(?:and|&|again|all|a lot|so|very|much|in advanced?|best|kind|regards|for (?:your|the|any) \w+))*"
    r"(?:[\s,.!;:-]*$|[,.!;-]+\s*(?-i:[A-Z])[\w.'-]*(?: (?-i:[A-Z])[\w.'-]*)?$)"
)
_DEVICE = re.compile(r"(?i)\W*(?:sent (?:from|with|via|using) .{0,50}|get outlook for .*|von meinem .* gesendet)$")
# A paragraph with one of the first phrases and three of either kind is a disclaimer.
_LEGAL = ("confidential", "intended recipient", "privileged", "in error", "by mistake", "disclaimer", "viruses",
          "environment before", "registered", "originated", "expressed", "external", "addressee")  # fmt: skip
_ALSO_LEGAL = re.compile(
    r"this (?:e-?mail|message|communication|transmission)|(?:any|its) attachments|notify|delete|prohibited"
    r"|unauthori[sz]ed|disclos|liabil|the sender|click|printing|scanned|company n|in england|solely|strictly"
    r"|necessarily|\bcaution\b"
)
_CONTACT = re.compile(
    r"(?i)\b(?:tel|phone|fax|mobile|cell|office|e-?mail|web|[tmpfe])\b\.? ?:|\+\d[\d ()-]{7}|\d{3}\W{1,2}\d{3}\W\d{4}"
)
_RULE = re.compile(r"\s*[-_=*~]{2,}$")
_MOTTO = re.compile(r"[*_]?[\"“?]\w")
_POSTSCRIPT = re.compile(r"(?i)p\.? ?s\b")
_SENTENCE = re.compile(r"(?:\b[a-z']+,? ){4}[a-z]|(?:\b[a-z']+ ){2}\w+[.?!]$")
_NAME_WORD = re.compile(r"[^\W\d_]{2,}")
_BARE_NAME = re.compile(r"[-~]* ?[A-Z](?:\??[\w.])*(?: [A-Z][\w.]*){0,2}(?<![a-z]{2}\.)")
_LONGEST_SIGNATURE = 40  # lines


def without_greeting(lines: list[str]) -> list[str]:
    """Return the lines from the first that says something."""
    for pattern in (_GREETING, _THANKS):
        lines = list(dropwhile(lambda line: not line, lines))
        if lines and (found := pattern.match(first := lines[0].lstrip())):
            rest = [first[found.end() :], *lines[1:]]
            lines = rest if any(rest) else lines
    return lines


def without_closing(lines: list[str], author: str) -> list[str]:
    """Return the lines above the sign-off or signature, and any postscript."""
    lines = [line for line in _without_disclaimers(lines) if not (len(line) < 80 and _DEVICE.match(line))]
    filled = [number for number, line in enumerate(lines) if line][-_LONGEST_SIGNATURE:]
    if (dashes := next((number for number in filled if lines[number] == "--"), None)) is not None:
        lines, filled = lines[:dashes], [number for number in filled if number < dashes]
    closing = _closing(
        [lines[number].strip()[:200] for number in filled], {*name_words(author), *_NAME_WORD.findall(author.lower())}
    )
    return lines if closing is None else [*lines[: filled[closing]], *_afterthoughts(lines[filled[closing] :])]


def _closing(lines: list[str], names: set[str]) -> int | None:
    """The first line of the closing: a sign-off, the author's name, or a rule above a telephone number."""

    def is_last(number: int, sentences: int = 0) -> bool:
        return sum(_SENTENCE.search(line) is not None for line in lines[number + 1 :]) <= sentences

    def has_contact(number: int) -> bool:
        return any(map(_CONTACT.search, lines[number + 1 : number + 12]))

    for number, line in enumerate(lines):
        if len(line) > 60 or not number:
            continue
        below = lines[number + 1] if number + 1 < len(lines) else ""
        if _SIGN_OFF.match(line):
            if is_last(number) or _is_signed(below, names) or (line.endswith(",") and _BARE_NAME.fullmatch(below)):
                return number
        elif _is_signed(line, names):
            if is_last(number, 3) or has_contact(number) or _MOTTO.match(below):
                return number
        elif _RULE.match(line) or _is_name_after(lines[number - 1], line):
            is_bare = not below or _MOTTO.match(below) or _RULE.match(below)
            if (has_contact(number) and is_last(number, 3)) or (
                is_bare and not _RULE.match(line) and is_last(number, 9)
            ):
                return number
    return None


def _is_name_after(above: str, line: str) -> bool:
    """People also sign with a nickname or initials."""
    return above.endswith((".", "?", "!", ")")) and _BARE_NAME.fullmatch(line) is not None


def _afterthoughts(closing: list[str]) -> list[str]:
    """Prose below the name is the author's, but below a whole signature it is a motto."""
    kept: list[str] = []
    signature = 0
    for paragraph in filter(None, (part.strip("\n") for part in "\n".join(closing).split("\n\n"))):
        is_prose = signature and paragraph[0].isalnum() and _SENTENCE.search(paragraph[:200])
        if _POSTSCRIPT.match(paragraph) or (is_prose and signature <= 3 and not _CONTACT.search(paragraph[:1000])):
            kept += ["", *paragraph.split("\n")]
        else:
            signature += paragraph.count("\n") + 1
    return kept


def _is_signed(line: str, names: set[str]) -> bool:
    """The line is the author's name, or starts with it and goes on with titles."""
    words = _NAME_WORD.findall(re.split(r"[,|(<]| - ", line)[0])
    own = sum(word.lower() in names for word in words)
    return (
        own > 0
        and len(words) - own <= (own > 1) + (len(words) > own and words[0] in ("Dr", "Prof"))
        and line[-1] not in "?:"
    )


def _without_disclaimers(lines: list[str]) -> list[str]:
    text = "\n".join(lines)
    lowered = text.lower()
    if not any(word in lowered for word in _LEGAL):
        return lines
    kept = (part for part in text.split("\n\n") if not _is_disclaimer(" ".join(part.split())))
    return "\n\n".join(kept).split("\n")


def _is_disclaimer(paragraph: str) -> bool:
    """Lawyers do not write "I"."""
    lowered = paragraph.lower()
    strong = sum(phrase in lowered for phrase in _LEGAL)
    is_legal = lowered.startswith("disclaimer:") or (
        strong > 0 and strong + len(set(_ALSO_LEGAL.findall(lowered))) >= 3
    )
    return is_legal and not re.search(r"\bI\b", paragraph)

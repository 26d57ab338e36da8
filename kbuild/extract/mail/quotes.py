"""What a message repeats of earlier ones, and what lists and programs append to it."""

import re

_FROM = "From|Von|De|Da|Van|Od|Från|Fra|От|Kimden|发件人|寄件者|差出人|보낸 ?사람"
_OTHER_FIELDS = (
    "Sent|Date|To|Subject|Gesendet|Datum|An|Envoyé|À|Enviad[oa](?: el| em)?|Fecha|Para|Inviato|Data|Verzonden|Skickat"
    "|Sendt|Wysłano|Отправлено|Gönderi\\w+|发送时间|收件人|日期|時間|送信日時|보낸 ?날짜"
)
# Everything below one of these is an earlier message or a footer, even if it is not marked as quoted.
_THE_END = re.compile(
    rf"""\n[ \t]*(?:
        [*_]?(?:{_FROM})[ *]*[:：].*\n(?:.*\n){{0,3}}?[ \t]*\*?(?:{_OTHER_FIELDS})[ *]*[:：]
      | [-_=]{{2,}}\ ?(?i:original|forwarded|reply|urspr|weitergel|message\ [dt]
                      |mensa[jg]e|messaggio|oorspr|原始|on\ )
        [^\n]*(?:[-_=]{{2}})
      | -{{10,}}(?:{_FROM}):
      | Begin\ forwarded\ message | -+\ next\ part\ -+ | -----BEGIN\ PGP\ SIGNATURE
      | [-_]{{10,}}\s*\n.{{0,80}}(?i:mailing\ list|list\ --|unsubscribe)
      | You\ (?:received|are\ receiving)\ this\ (?:message|e-?mail|because) | To\ unsubscribe\b
    )""".replace("보낸 ?", "보낸\\ ?").replace("(?: el| em)", "(?:\\ el|\\ em)"),
    re.VERBOSE,
)
_MARKED = re.compile(r"\n(?:[ \t]*>|\|(?! .*\|$)| +[A-Za-z]{1,12}> ).*(?:\n>.*)*", re.MULTILINE)
_QUOTE = "\x00"  # stands where quoted lines were
_WROTE = re.compile(
    r"(?i)(?:\b(?:wrote|writes|schrieb|écrit|.crit|escribi.|scritto|schreef|skrev|escreveu|napisa\w+|kirjoitti|yazd.)\b"
    r"|пишет|писал|写道|寫道|작성)[^:：]{0,120}[:：]\W{0,2}$|@.*> ?:$|\bwrote$"
)
_OPENS_ATTRIBUTION = re.compile(r"(?:On|Am|Le|El|Il|Op|Em|Den|Dne|W dniu|At) .*\d|.*\d:\d\d|.*\b20\d\d\b.*[<,]")
# The rest, "> wrote:", was wrapped to the next line, where it looks like a quote.
_UNCLOSED_ATTRIBUTION = re.compile(r"On \w.{5,40}\d:\d\d[^<]{0,80}<[^<>]*$")
_DATED_OR_ADDRESSED = re.compile(r"\d:\d\d|\b(?:19|20)\d\d\b|\d/\d\d?/\d|@")
_SHORT_ATTRIBUTION = 8  # words
_WRAPPED_QUOTE = 60  # characters in a quoted line whose end a program may have pushed to an unmarked line


def without_quotes(body: str) -> list[str]:
    """Return the lines that are not quoted, so answers between quotes stay."""
    body = "\n" + body.replace(_QUOTE, "").replace("\xa0", " ")
    body = _MARKED.sub(_placeholder, body) + "\n"
    end = _THE_END.search(body)
    lines = [line.rstrip() for line in body[: end.start() if end else None].split("\n")]
    last_quoted = max((number for number, line in enumerate(lines) if line.startswith(_QUOTE)), default=0)
    kept: list[str] = []
    for number, line in enumerate(lines):
        if line.startswith(_QUOTE):
            kept.append("")
        elif _is_spill(lines, number) or (_UNCLOSED_ATTRIBUTION.match(line) and _is_quoted(lines, number + 1)):
            continue
        elif line.endswith((":", "：", "wrote", ":*")) and _WROTE.search(line[-200:]):
            start = len(kept) - _attribution_above(kept, line)
            is_marked = next((below for below in lines[number + 1 : number + 8] if below), _QUOTE).startswith(_QUOTE)
            is_dated = _DATED_OR_ADDRESSED.search(" ".join([*kept[start:], line])) is not None
            if is_dated or (is_marked and len(line.split()) <= _SHORT_ATTRIBUTION):
                del kept[start:]
                if not is_marked and any(kept) and number > last_quoted:
                    break
            else:
                kept.append(line)
        else:
            kept.append(line)
    return kept


def _placeholder(quoted: re.Match[str]) -> str:
    is_full = len(quoted[0]) - quoted[0].rfind("\n") > _WRAPPED_QUOTE
    return "\n" + _QUOTE * (1 + is_full)


def _is_quoted(lines: list[str], number: int) -> bool:
    return number < len(lines) and lines[number].startswith(_QUOTE)


def _is_spill(lines: list[str], number: int) -> bool:
    """A few words between two quoted lines, after a full one, are the end of that line."""
    return (
        lines[number - 1] == 2 * _QUOTE
        and _is_quoted(lines, number + 1)
        and (lines[number][:1].islower() or len(lines[number].split()) < 3)
    )


def _attribution_above(kept: list[str], last: str) -> int:
    """How many lines above `last` belong to "On Monday, Ada wrote:"."""
    if _OPENS_ATTRIBUTION.match(last) and last[:1].isupper() and not last.startswith(("AM", "PM")):
        return 0
    for count, line in enumerate(reversed(kept[-3:]), 1):
        if not line:
            break
        if _OPENS_ATTRIBUTION.match(line.lstrip()[:200]):
            return count
    return 0
